from importlib.metadata import distribution


def test_the_wheel_has_its_own_readme_and_the_text_of_both_licences():
    package = distribution("boneyard-dominoes")
    assert "\n# boneyard-dominoes\n" in package.read_text("METADATA")
    assert "Apache License" in package.read_text("licenses/LICENSE-APACHE")
    assert "Permission is hereby granted" in package.read_text("licenses/LICENSE-MIT")
