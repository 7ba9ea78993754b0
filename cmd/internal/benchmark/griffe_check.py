"""Print what griffe finds broken between two unpacked wheels: kind, parameter, and the object's names."""

import logging
import sys
from pathlib import Path

import griffe

logging.disable()
folders = sys.argv[1:]
for folder in folders:  # griffe passes over a folder without __init__.py, and finds all that moved there removed
    for source in list(Path(folder).glob("*/*/*.py")):
        source.with_name("__init__.py").touch()
for package in sorted(path.parent.name for path in Path(folders[0]).glob("*/__init__.py")):
    old, new = (griffe.load(package, search_paths=[f], allow_inspection=False, resolve_aliases=True) for f in folders)
    for found in griffe.find_breaking_changes(old, new):
        names = [found.obj.path]
        try:
            names.insert(0, found.obj.canonical_path)
        except (griffe.AliasResolutionError, griffe.CyclicAliasError):
            pass
        kind = {"OBJECT_REMOVED": "removed", "PARAMETER_REMOVED": "parameter"}.get(found.kind.name, "other")
        parameter = found.old_value.name if kind == "parameter" else ""
        print(kind, parameter, *(name.removesuffix(".__init__") for name in names), sep="\t")
