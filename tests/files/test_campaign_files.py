"""A campaign's folder or zip: what reads alike, and what is refused."""

import stat
import struct
import sys
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile, ZipInfo

import pytest

from game.errors import AtBayError
from game.files.campaign_files import MOST_ENTRIES, MOST_PACKED, open_campaign
from game.files.disk import MEGABYTE
from tests.modes.campaign.manual import CAMPAIGN, FILES, FORD, write_folder, write_zip

WRITERS = pytest.mark.parametrize("write", [write_folder, write_zip])


def read(path, name=FORD):
    return open_campaign(path).read(name)[1].decode()


def patch_directory(path, offset, value):
    """Change a field of the last entry in a zip's directory."""
    content = bytearray(path.read_bytes())
    at = content.rindex(b"PK\x01\x02") + offset
    content[at : at + len(value)] = value
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("prefix", ["", "./", "salt/", "salt\\", "Downloads/salt/"])
def test_a_zip_reads_however_it_was_made_and_nothing_is_extracted(tmp_path, prefix):
    path = write_zip(tmp_path / "salt.zip", prefix=prefix)
    with ZipFile(path, "a") as archive:
        for junk in ("salt/", "__MACOSX/campaign.toml", "._campaign.toml", ".DS_Store", f"{prefix}old/campaign.toml"):
            archive.writestr(junk, "")
    assert (read(path), read(path, CAMPAIGN)) == (FILES[FORD], FILES[CAMPAIGN])
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_opened_by_its_file_or_by_the_folder_that_unpacking_added(tmp_path):
    folder = write_folder(tmp_path / "salt")
    assert {open_campaign(path).source for path in (folder, folder / CAMPAIGN, tmp_path)} == {folder}


@WRITERS
def test_names_match_as_on_windows_and_macos(tmp_path, write):
    path = write(tmp_path / "salt", {"Campaign.TOML": "", "Maps/Gue\u0301.toml": "found"})
    assert read(path, "maps\\gu\u00e9") == "found"


def test_a_zip_may_hold_utf8_names_without_saying_so(tmp_path):
    path = write_zip(tmp_path / "salt.zip", {CAMPAIGN: "", "gué.toml": "found"})
    content = patch_directory(path, 8, b"\0\0").read_bytes()
    at = content.rindex(b"PK\x03\x04") + 6
    path.write_bytes(content[:at] + b"\0\0" + content[at + 2 :])
    assert read(path, "gué.toml") == "found"


@WRITERS
@pytest.mark.parametrize("name", ["../out.toml", "a/../../out.toml", "..\\out.toml", "{}/out.toml", "C:\\out.toml"])
def test_a_path_stays_inside(tmp_path, write, name):
    write_folder(tmp_path, {"out.toml": ""})
    with pytest.raises(AtBayError, match="leads outside the campaign"):
        read(write(tmp_path / "salt"), name.format(tmp_path))


@pytest.mark.skipif(sys.platform == "win32", reason="links that need no privilege are POSIX")
@pytest.mark.parametrize(("link", "target", "name"), [("a.toml", "out.toml", "a.toml"), ("a", "", "a/out.toml")])
def test_a_link_stays_inside(tmp_path, link, target, name):
    folder = write_folder(write_folder(tmp_path, {"out.toml": ""}) / "salt")
    (folder / link).symlink_to(tmp_path / target)
    with pytest.raises(AtBayError, match="a link that leads outside"):
        read(folder, name)


def test_a_link_in_a_zip_is_refused(tmp_path):
    link = ZipInfo("link.toml")
    link.external_attr = stat.S_IFLNK << 16
    with ZipFile(write_zip(tmp_path / "salt.zip"), "a") as archive:
        archive.writestr(link, "../out.toml")
    with pytest.raises(AtBayError, match="is a link"):
        read(tmp_path / "salt.zip", "link.toml")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (FILES | {"../out.toml": ""}, "the path '../out.toml' leads outside the zip"),
        (FILES | {f"./{FORD}": ""}, "twice"),
        ({"a/campaign.toml": "", "b/campaign.toml": ""}, "more than one campaign, in 'a' and 'b'"),
        ({"campaign.toml.txt": ""}, "no campaign.toml in this zip; is 'campaign.toml.txt' meant"),
        ({}, "no campaign.toml in this zip"),
        (dict.fromkeys(map(str, range(MOST_ENTRIES + 1)), ""), "limit of 2,000 files"),
    ],
)
def test_a_zip_that_is_not_one_campaign_is_refused(tmp_path, files, cause):
    with pytest.raises(AtBayError, match=cause):
        open_campaign(write_zip(tmp_path / "salt.zip", files))


@WRITERS
def test_the_unpacked_size_is_limited(tmp_path, write):
    files = open_campaign(write(tmp_path / "salt", {CAMPAIGN: " " * MEGABYTE, FORD: " " * (MEGABYTE + 1)}))
    with pytest.raises(AtBayError, match="limit of 1 MB"):
        files.read(FORD)
    assert all(files.read(CAMPAIGN) for _ in range(4))
    with pytest.raises(AtBayError, match="limit of 4 MB"):
        files.read(CAMPAIGN)


def test_the_packed_size_is_limited(tmp_path):
    with pytest.raises(AtBayError, match="limit of 8 MB"):
        open_campaign(write_zip(tmp_path / "salt.zip", FILES | {"film": bytes(MOST_PACKED)}, method=ZIP_STORED))


def test_an_entry_that_understates_its_size_is_damaged(tmp_path):
    path = write_zip(tmp_path / "salt.zip", {CAMPAIGN: "", FORD: " " * 2 * MEGABYTE})
    with pytest.raises(AtBayError, match="damaged"):
        read(patch_directory(path, 24, struct.pack("<I", 10)))


def test_an_encrypted_or_oddly_packed_zip_says_so(tmp_path):
    with pytest.raises(AtBayError, match="encrypted"):
        read(patch_directory(write_zip(tmp_path / "salt.zip", {CAMPAIGN: ""}), 8, b"\1"), CAMPAIGN)
    with pytest.raises(AtBayError, match="zip it again with Deflate"):
        read(write_zip(tmp_path / "salt.zip", method=ZIP_BZIP2))


def test_damage_to_any_byte_of_a_zip_is_refused_or_harmless(tmp_path):
    path = write_zip(tmp_path / "salt.zip", {CAMPAIGN: "title = 'Salt'"})
    whole, refusals = path.read_bytes(), set()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            try:
                assert read(path, CAMPAIGN) == "title = 'Salt'"
            except AtBayError as error:
                refusals.add(str(error).split(": ")[1])
    assert {"the zip is damaged or cut short", "the zip is damaged, in 'campaign.toml'"} <= refusals
