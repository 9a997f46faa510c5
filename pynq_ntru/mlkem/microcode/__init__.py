"""The engine's fixed programs, and the assembler that makes its ROM of them."""
