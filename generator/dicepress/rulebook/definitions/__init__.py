"""Each kind of definition that an expression can name, compiled from its model."""
