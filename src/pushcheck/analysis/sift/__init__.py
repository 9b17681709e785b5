"""Devices that only save time. They may read text, but only to skip what cannot matter."""
