"""Other tools' table formats, in and out."""
