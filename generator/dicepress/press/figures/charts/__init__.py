"""Drawing charts. Series differ in pattern and marker, never in colour alone."""
