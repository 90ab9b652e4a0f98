"""The settings that `--set` changes, and their values under the fast and the paper preset.

The Train page shows each setting's description.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from umwe.core.choices import Preset


class Recipe(BaseModel):
    """The settings of adversarial training (MAT) and refinement (MPSR). Defaults: fast preset."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    prepare: bool = Field(True, description="Centre the vectors and give them unit length first.")

    steps: int = Field(3000, ge=1, le=10**8, description="The most map updates that MAT makes.")
    check_every: int = Field(250, ge=1, description="Steps between MAT's checkpoints.")
    early_stop: bool = Field(True, description="End MAT once the languages have joined.")
    validation: Literal["mutual", "cosine"] = Field(
        "mutual",
        description="Agreement: the share of mutual neighbours, or the mean cosine of matches.",
    )
    validation_words: int = Field(
        1000, ge=100, description="Frequent words that agreement is measured on."
    )
    game_words: int = Field(4000, ge=100, description="Frequent words that MAT draws from.")
    game_dimensions: int = Field(
        48, ge=0, description="Principal axes that MAT plays on; 0 keeps the vectors as they are."
    )
    batch: int = Field(128, ge=1, le=4096, description="Words drawn from a language at each step.")

    first_layer: int = Field(128, ge=1, le=4096, description="A discriminator's first layer.")
    second_layer: int = Field(64, ge=1, le=4096, description="A discriminator's second layer.")
    discriminator_steps: int = Field(
        1, ge=1, le=100, description="Discriminator updates for each map update (the paper's k)."
    )
    discriminator_optimizer: Literal["adam", "sgd"] = Field(
        "adam", description="How the discriminators learn."
    )
    discriminator_rate: float = Field(0.004, gt=0, description="Discriminators' learning rate.")
    input_dropout: float = Field(
        0.18, ge=0, lt=1, description="Share of a vector hidden from a learning discriminator."
    )
    smoothing: float = Field(
        0.1, ge=0, lt=0.5, description="Label smoothing: keeps discriminators from being too sure."
    )

    map_rate: float = Field(0.6, gt=0, description="The maps' learning rate.")
    rate_decay: float = Field(
        1.0,
        gt=0,
        le=1,
        description="Multiplies that rate at each checkpoint. Below 1, the rate is also halved "
        "from the second drop in agreement on.",
    )
    momentum: float = Field(0.5, ge=0, lt=1, description="The maps' momentum.")
    longest_step: float = Field(
        1.0, ge=0, description="Map updates are cut to this length, which averts divergence; 0: no."
    )
    beta: float = Field(0.3, ge=0, le=0.5, description="How hard maps are pulled to orthogonal.")
    averaging: float = Field(
        0.98, ge=0, lt=1, description="Maps are read through a moving average with this weight."
    )
    freeze_first: bool = Field(False, description="Keep the first language's map at the identity.")
    self_play: bool = Field(False, description="Let a language be drawn as its own partner.")

    refinement: Literal["closed-form", "gradient"] = Field(
        "closed-form", description="Minimise MPSR's loss exactly, or by Adam as the paper does."
    )
    rounds: int = Field(3, ge=1, le=100, description="Times that MPSR induces its lexica.")
    lexicon_words: int = Field(20000, ge=100, description="Frequent words that lexica come from.")
    partners: int = Field(5, ge=2, description="Languages that each one is paired with in a round.")
    cell_words: int = Field(
        140, ge=50, description="Words in a cell of the neighbour search; more is slower and surer."
    )
    induce_in_metric: bool = Field(
        True, description="Induce lexica in the shared metric, not under the orthogonal maps."
    )
    mpsr_steps: int = Field(30000, ge=1, description="Adam steps in a round of gradient MPSR.")
    contrastive_steps: int = Field(
        3, ge=0, le=100, description="Steps that push a word's rivals away from its translation."
    )
    voting: bool = Field(True, description="Let third languages vote on those translations.")


PRESETS: dict[Preset, Recipe] = {
    "fast": Recipe(),
    "paper": Recipe(
        prepare=False,
        steps=156_250,  # 5 epochs of 1M samples
        check_every=31_250,
        early_stop=False,
        validation="cosine",
        validation_words=10_000,
        game_words=75_000,
        game_dimensions=0,
        batch=32,
        first_layer=2048,
        second_layer=2048,
        discriminator_steps=5,
        discriminator_optimizer="sgd",
        discriminator_rate=0.1,
        input_dropout=0.1,
        map_rate=0.1,
        rate_decay=0.98,
        momentum=0,
        longest_step=0,
        beta=0.001,
        averaging=0,
        freeze_first=True,
        self_play=True,
        refinement="gradient",
        rounds=5,
        lexicon_words=15_000,
        partners=63,
        cell_words=15_000,
        induce_in_metric=False,
        contrastive_steps=0,
    ),
}
