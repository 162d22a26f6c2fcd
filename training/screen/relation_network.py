"""The network that says what each element is for, what state it has, and what it belongs to."""

import torch
from torch import nn
from torch.nn import functional

from device_agent_sidecar.local.screen.networks.features import CROP_PX
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie

from .loop import convolution

WIDTH, HEADS, DEPTH, PAIR_WIDTH = 128, 4, 4, 32
_PAIR_FEATURES = 28
OUTPUTS = ["roles", "layers", "bars", "flags", "owners", "ties", "page"]


def _crop_reader() -> nn.Sequential:
    return nn.Sequential(
        convolution(6, 16, 2),
        convolution(16, 32, 2),
        convolution(32, 48, 2),
        nn.Flatten(),
        nn.Linear(48 * (CROP_PX // 8) ** 2, WIDTH),
    )


def _levels(pixels: torch.Tensor) -> torch.Tensor:
    return (pixels.float() / 255).sqrt() - 0.5


def _squashed(lengths: torch.Tensor) -> torch.Tensor:
    return lengths.sign() * (lengths.abs() * 2).log1p() / 2


class _Block(nn.Module):
    """Attention that is steered by, and gathers, how two elements lie to each other."""

    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList([nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)])
        self.asks = nn.Linear(WIDTH, 3 * WIDTH)
        self.steer = nn.Linear(PAIR_WIDTH, HEADS)
        self.merge = nn.Linear(WIDTH + HEADS * PAIR_WIDTH, WIDTH)
        self.think = nn.Sequential(
            nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, each: torch.Tensor, pairs: torch.Tensor, bar: torch.Tensor) -> torch.Tensor:
        parts = self.asks(self.norms[0](each)).unflatten(-1, (3, HEADS, WIDTH // HEADS))
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind(0)
        scores = query @ key.transpose(-1, -2) * (WIDTH // HEADS) ** -0.5
        weights = (scores + 2 * self.steer(pairs).permute(0, 3, 1, 2) + bar[:, None]).softmax(-1)
        heard = (weights @ value).transpose(1, 2).flatten(2)
        whence = (weights.transpose(1, 2) @ pairs).flatten(2)
        each = each + self.merge(torch.cat([heard, whence], -1))
        return each + self.think(self.norms[1](each))


class RelationNetwork(nn.Module):
    """A small transformer over the elements of a page. Padding has the kind -1."""

    def __init__(self) -> None:
        super().__init__()
        self.close, self.around = _crop_reader(), _crop_reader()
        self.overview = nn.Sequential(
            convolution(3, 16, 2),
            convolution(16, 32, 2),
            convolution(32, 32, dilation=2),
            convolution(32, 32, dilation=3),
        )
        self.kinds = nn.Embedding(len(Kind), WIDTH)
        nn.init.normal_(self.kinds.weight, std=0.3)
        self.facts = nn.Sequential(nn.Linear(85, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.pairs = nn.Sequential(
            nn.Linear(_PAIR_FEATURES, 48), nn.ReLU(), nn.Linear(48, PAIR_WIDTH), nn.ReLU()
        )
        self.blocks = nn.ModuleList(_Block() for _ in range(DEPTH))
        self.norm = nn.LayerNorm(WIDTH)
        self.sizes = [len(Role), len(Layer), len(Bar), len(Flag), 1]
        self.head = nn.Linear(WIDTH, sum(self.sizes))
        self.sides = nn.Linear(WIDTH, 4 * PAIR_WIDTH)
        self.tie = nn.Sequential(
            nn.ReLU(), nn.Linear(PAIR_WIDTH, 32), nn.ReLU(), nn.Linear(32, len(Tie) + 1)
        )
        nn.init.constant_(self.tie[-1].bias, -3)
        self.lie = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        # Which layers are open, and whether the page is mirrored.
        self.page = nn.Linear(2 * WIDTH, len(Layer) + 1)

    def logits(self, given: dict[str, torch.Tensor]) -> tuple[torch.Tensor, ...]:
        real = given["kinds"] >= 0
        bar = (~real[:, None]).float() * -1e4
        each, pairs = self._each(given, real), self.pairs(_pair_features(given))
        for block in self.blocks:
            each = block(each, pairs, bar)
        each = self.norm(each)
        roles, layers, bars, flags, alone = self.head(each).float().split(self.sizes, -1)
        mine, yours, times, by = self.sides(each).chunk(4, -1)
        both = mine[:, :, None] + yours[:, None] + times[:, :, None] * by[:, None]
        ties = self.tie(self.lie(pairs) + both).float()
        # The last column of `owners` is for belonging to nothing.
        owners = torch.cat([ties[..., 0] + bar, alone], -1)
        mean = (each * real[..., None]).sum(1) / real.float().sum(1, keepdim=True)
        page = self.page(torch.cat([mean, (each + bar.transpose(1, 2)).amax(1)], -1)).float()
        return roles, layers, bars, flags, owners, ties[..., 1:], page

    def _each(self, given: dict[str, torch.Tensor], real: torch.Tensor) -> torch.Tensor:
        boxes, size, colours = given["boxes"], given["size"][:, None], _levels(given["colours"])
        place = boxes / size.repeat(1, 1, 2)
        overview = self.overview(_levels(given["thumbnail"]).permute(0, 3, 1, 2)).float()
        middle = (place[..., :2] + place[..., 2:] - 1)[:, None]
        here = functional.grid_sample(overview, middle, align_corners=False)[:, :, 0].transpose(
            1, 2
        )
        everywhere = torch.cat([overview.mean((2, 3)), (size[..., 0] / size[..., 1]).log()], 1)
        sides = ((boxes[..., 2:] - boxes[..., :2]).clamp(min=1) / 16).log()
        facts = [
            place * 2 - 1,
            _squashed(place * 16),
            _squashed(16 - place * 16)[..., 2:],
            sides,
            2 * colours.flatten(2),
            2 * (colours[:, :, 0] - colours[:, :, 1]).abs().amax(-1, keepdim=True),
            given["digits"][..., None],
            here,
            everywhere[:, None].expand(-1, boxes.shape[1], -1),
        ]
        each = self.facts(torch.cat(facts, -1)) + self.kinds(given["kinds"].clamp(min=0))
        for name, reader in (("close", self.close), ("around", self.around)):
            crops = _levels(given[name])
            contrast = 3 * (crops - colours[:, :, 1, None, None])
            crops = torch.cat([crops, contrast], -1).flatten(0, 1).permute(0, 3, 1, 2)
            each = each + reader(crops).reshape(each.shape)
        return each

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Take one page's features, in the order of `features_of`, and return its log-odds."""
        names = [
            "close",
            "around",
            "colours",
            "boxes",
            "kinds",
            "digits",
            "rules",
            "thumbnail",
            "size",
        ]
        given = {name: one[None] for name, one in zip(names, inputs, strict=True)}
        return tuple(output[0] for output in self.logits(given))


def _pair_features(given: dict[str, torch.Tensor]) -> torch.Tensor:
    boxes, colours, kinds = given["boxes"], _levels(given["colours"]), given["kinds"]
    heights = (boxes[..., 3] - boxes[..., 1]).clamp(6, 40)
    unit = torch.minimum(heights[:, :, None], heights[:, None])[..., None]
    one, other = boxes[:, :, None], boxes[:, None]
    edges = (other - one) / unit
    middles = (edges[..., :2] + edges[..., 2:]) / 2
    gaps = torch.maximum(other[..., :2] - one[..., 2:], one[..., :2] - other[..., 2:]) / unit
    lengths = torch.cat([edges, middles], -1)
    change = colours[:, None] - colours[:, :, None]
    contrast = (colours[:, :, 0] - colours[:, :, 1]).abs().amax(-1)
    rules = given["rules"].float().log1p()
    features = [
        _squashed(lengths),
        (-1.5 * lengths.abs()).exp(),
        _squashed(gaps),
        gaps.clamp(-1, 2) / 2,
        (heights[:, None] / heights[:, :, None]).log()[..., None],
        (change.abs().amax(-1) * 12).log1p(),
        3 * change.mean(-1),
        3 * (contrast[:, None] - contrast[:, :, None])[..., None],
        rules,
        rules.transpose(1, 2),
        (kinds[:, None] == kinds[:, :, None])[..., None].float(),
        (kinds == 0)[:, None, :, None].float().expand_as(unit),
    ]
    return torch.cat(features, -1)
