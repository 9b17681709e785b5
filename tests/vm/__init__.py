"""Tests in which the real GopherLua VM judges pushcheck."""
