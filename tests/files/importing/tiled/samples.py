import json

from game.files.importing import formats


def import_map(path, walls=(), floor=None, legend="", crop=None):
    return formats.import_map(path, formats.Options(walls, legend, floor), crop)


def tiny(tmp_path, *layers, **more):
    path = tmp_path / "tiny.json"
    size = {"width": 3, "height": 1, "tilewidth": 10, "tileheight": 10}
    path.write_text(json.dumps({"orientation": "orthogonal", **size, "layers": layers, **more}))
    return path


def tiles(name, data, **more):
    return {"type": "tilelayer", "name": name, "width": 3, "height": 1, "data": data, **more}


def objects(name, *things):
    return {"type": "objectgroup", "name": name, "objects": things}
