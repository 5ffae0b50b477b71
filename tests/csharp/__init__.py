"""The tests of C# bindings, which need the .NET SDK. `make test-csharp` runs them."""
