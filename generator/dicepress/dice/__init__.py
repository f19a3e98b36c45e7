"""The dice language: grammar, types, exact odds and rolling. It knows no YAML and no paper."""
