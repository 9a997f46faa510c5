"""Encryption and decryption one step at a time, for reading and teaching."""
