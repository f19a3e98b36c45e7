"""Proofs that a book is sound: its tables, claims and procedures."""
