"""The version, which is written once, in package.xml."""

from pathlib import Path


def version() -> str:
    # Imported here because every command imports this module, and few ask.
    from importlib import metadata
    from xml.etree import ElementTree

    manifest = Path(__file__).parents[1] / "package.xml"
    if manifest.exists():
        return ElementTree.parse(manifest).findtext("version", "")
    return metadata.version("show_and_tell")
