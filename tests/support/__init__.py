"""Helpers and inputs that several tests share."""
