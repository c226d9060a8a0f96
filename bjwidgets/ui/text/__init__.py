"""What the page says. These files write sentences and HTML, and make no widgets."""
