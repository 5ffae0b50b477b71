"""One file for each language that sdkbind writes."""
