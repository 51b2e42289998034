"""A Llama of two layers, whose parameters have the names that GGUF gives them."""

import torch
from torch import nn
from torch.nn import functional

WIDTH, HEADS, HIDDEN, LAYERS = 96, 3, 192, 2
HEAD_WIDTH = WIDTH // HEADS
CONTEXT, ROPE_BASE, EPSILON = 4096, 10000.0, 1e-5


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.attn_norm, self.ffn_norm = (nn.RMSNorm(WIDTH, EPSILON) for _ in range(2))
        self.attn_q, self.attn_k, self.attn_v, self.attn_output = (
            nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(4)
        )
        self.ffn_gate, self.ffn_up = (nn.Linear(WIDTH, HIDDEN, bias=False) for _ in range(2))
        self.ffn_down = nn.Linear(HIDDEN, WIDTH, bias=False)

    def forward(self, x, rotations, lengths):
        normal = self.attn_norm(x)
        query, key = (_rotated(each(normal), rotations) for each in (self.attn_q, self.attn_k))
        heads = (
            each.view(1, -1, HEADS, HEAD_WIDTH).transpose(1, 2).split(lengths, dim=2)
            for each in (query, key, self.attn_v(normal))
        )
        attended = [
            functional.scaled_dot_product_attention(*sequence, is_causal=True)
            for sequence in zip(*heads, strict=True)
        ]
        x = x + self.attn_output(torch.cat(attended, dim=2).transpose(1, 2).reshape(-1, WIDTH))
        normal = self.ffn_norm(x)
        return x + self.ffn_down(functional.silu(self.ffn_gate(normal)) * self.ffn_up(normal))


class Llama(nn.Module):
    def __init__(self, vocabulary_size):
        super().__init__()
        self.token_embd = nn.Embedding(vocabulary_size, WIDTH)
        nn.init.normal_(self.token_embd.weight, std=0.3)
        self.blk = nn.ModuleList(Block() for _ in range(LAYERS))
        self.output_norm = nn.RMSNorm(WIDTH, EPSILON)
        self.output = nn.Linear(WIDTH, vocabulary_size, bias=False)

    def forward(self, tokens, lengths, wanted):
        """Return the logits at the `wanted` positions of sequences that are laid end to end."""
        positions = torch.cat([torch.arange(length) for length in lengths])
        angles = positions[:, None, None] / ROPE_BASE ** (
            torch.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH
        )
        rotations = torch.polar(torch.ones_like(angles), angles)
        x = self.token_embd(tokens)
        for block in self.blk:
            x = block(x, rotations, lengths)
        return self.output(self.output_norm(x[wanted]))


def _rotated(x, rotations):
    pairs = torch.view_as_complex(x.view(-1, HEADS, HEAD_WIDTH // 2, 2))
    return torch.view_as_real(pairs * rotations).flatten(1)
