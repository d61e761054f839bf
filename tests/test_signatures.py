"""Tools can read the public signatures, though the GL modules and pyrr are imported late."""

import inspect

import pytest

import pyrofx_scene as fx

CLASSES = [each for name in fx.__all__ if isinstance(each := getattr(fx, name), type)]


@pytest.mark.parametrize("kind", CLASSES)
def test_public_methods_and_properties_have_signatures(kind):
    for name, member in inspect.getmembers_static(kind):
        function = member.fget if isinstance(member, property) else member
        if inspect.isfunction(function) and (name == "__init__" or not name.startswith("_")):
            assert inspect.signature(function).parameters, name
