"""The side panels. They edit the document, and never talk to each other."""
