"""Settings as attributes, to read and to assign."""

from typing import Generic, Protocol, TypeVar

from semisum.project.file import ProjectFile
from semisum.project.settings import Setting

T = TypeVar("T")


class HasFile(Protocol):
    file: ProjectFile


class Saved(Generic[T]):
    def __init__(self, setting: Setting[T]) -> None:
        self._setting = setting

    def __get__(self, owner: HasFile, _: type) -> T:
        return owner.file.snapshot().setting(self._setting)

    def __set__(self, owner: HasFile, value: T) -> None:
        owner.file.set(self._setting, value)
