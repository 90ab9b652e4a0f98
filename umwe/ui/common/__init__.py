"""What all pages share: the header, the selection, rights, and safe text."""
