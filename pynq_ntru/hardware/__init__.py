"""Facts about the hardware, each stated once: boards, designs, registers and the trailer."""
