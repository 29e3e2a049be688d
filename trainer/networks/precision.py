"""The arithmetic that networks are trained in."""

import torch


def mixed_precision() -> torch.autocast:
    """bfloat16 where the processor has it; elsewhere it is far slower than float32."""
    features = torch.cpu.get_capabilities()
    native = any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=native)
