"""The config as typed values: one module for each table of config.toml, which says what each key means."""

from dataclasses import dataclass, field

from papersd.handlers.settings.convert import ConvertSettings
from papersd.handlers.settings.daemon import DaemonSettings, LibrarySettings, LogSettings
from papersd.handlers.settings.model import ModelSettings
from papersd.handlers.settings.network import NetworkSettings
from papersd.handlers.settings.reading import ReadingSettings
from papersd.handlers.settings.tags import TagSettings


@dataclass(frozen=True)
class Settings:
    library: LibrarySettings = field(default_factory=LibrarySettings)
    daemon: DaemonSettings = field(default_factory=DaemonSettings)
    log: LogSettings = field(default_factory=LogSettings)
    convert: ConvertSettings = field(default_factory=ConvertSettings)
    tags: TagSettings = field(default_factory=TagSettings)
    network: NetworkSettings = field(default_factory=NetworkSettings)
    model: ModelSettings = field(default_factory=ModelSettings)
    reading: ReadingSettings = field(default_factory=ReadingSettings)
