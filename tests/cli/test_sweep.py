"""`atbay sweep`."""

from tests.cli.arguments import QUICK


def test_a_sweep_of_a_new_file_is_that_of_its_template_and_agrees_with_sim(atbay, corridor):
    vary = "--vary", "width=1,2", "--vary", "red.weapon=spear,dagger", *QUICK
    cells = atbay("sweep", corridor, *vary, "--json", "--html", "s.html").json["cells"]
    bands = "--red", "2 spear", "--blue", "3 short-sword", "--red", "veteran"
    assert cells == atbay("sweep", "corridor", *bands, *vary, "--json").json["cells"]
    assert cells[2].pop("values") == {"width": 2, "red.weapon": "spear"}
    assert cells[2].items() <= atbay("sim", corridor, *QUICK, "--json").json.items()
    assert "width \\ red.weapon" in atbay("sweep", corridor, *vary).out


def test_bands_and_values_are_read_as_people_write_them(atbay):
    varied = ("--vary", "blue.weapon=mace, 2H,falcion", "--vary", "red.armor=1")
    ran = atbay("sweep", "corridor", "--red", "2 short swords+shields", *varied, "--battles=1", "--jobs=1", "--json")
    assert [axis["values"] for axis in ran.json["axes"]] == [["great-mace", "falchion"], [1]]
    assert ran.json["cells"][0]["bands"]["red"] == "2 short-sword+shield"
