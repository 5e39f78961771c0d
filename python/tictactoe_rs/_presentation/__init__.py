"""Boards, advice and users' values as text, tables and pictures."""
