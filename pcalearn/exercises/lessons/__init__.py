"""The exercises, one module per lesson. Every module here is loaded with the checker."""
