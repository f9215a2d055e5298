"""Starts Python programs quickly, by forking a process that has done their imports."""
