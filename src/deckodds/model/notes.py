"""What an answer says beside its numbers."""

from dataclasses import dataclass, field


@dataclass
class Notes:
    """Sentences gathered while a question is worked out. Each is said once."""

    assumptions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumptions:
            self.assumptions.append(sentence)

    def warn(self, sentence: str) -> None:
        if sentence not in self.warnings:
            self.warnings.append(sentence)
