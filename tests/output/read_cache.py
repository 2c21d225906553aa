"""Reads point caches with their formats' own libraries, and writes what it finds as JSON."""

import argparse
import json
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np


def read_ply(path):
    from plyfile import PlyData

    vertex = PlyData.read(path)["vertex"]

    def stack(*names):
        return np.column_stack([vertex[name] for name in names])

    frame = {name: vertex[name] for name in ("age", "lifetime", "size", "emitter")}
    frame["position"] = stack("x", "y", "z")
    frame["velocity"] = stack("vx", "vy", "vz")
    frame["color"] = stack("red", "green", "blue", "alpha")
    frame["id"] = vertex["id_high"].astype(np.int64) << 32 | vertex["id"]
    return {"frames": [frame]}


def read_vtp(path):
    from vtkmodules.util.numpy_support import vtk_to_numpy
    from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

    reader = vtkXMLPolyDataReader(file_name=str(path))
    reader.Update()
    data = reader.GetOutput()
    arrays = [data.GetPointData().GetArray(index) for index in range(data.GetPointData().GetNumberOfArrays())]
    frame = {array.GetName(): vtk_to_numpy(array) for array in arrays}
    frame["position"] = vtk_to_numpy(data.GetPoints().GetData())
    frame["seconds"] = data.GetFieldData().GetArray("TimeValue").GetValue(0)
    assert np.array_equal(
        vtk_to_numpy(data.GetVerts().GetConnectivityArray()), range(data.GetNumberOfPoints())
    )
    names = data.GetFieldData().GetAbstractArray("emitter_names")
    return {"frames": [frame], "names": [names.GetValue(index) for index in range(names.GetNumberOfValues())]}


def read_pvd(path):
    # The reader of the index is ParaView's own, and not part of VTK.
    frames = []
    for entry in ElementTree.parse(path).findall("Collection/DataSet"):
        cache = read_vtp(path.parent / entry.get("file"))
        frames += cache["frames"]
        assert frames[-1]["seconds"] == float(entry.get("timestep"))
    return {"frames": frames, "names": cache["names"]}


def read_usd_frame(points, code):
    from pxr import UsdGeom

    def primvar(name):
        found = UsdGeom.PrimvarsAPI(points).GetPrimvar(name)
        assert found.GetInterpolation() == UsdGeom.Tokens.vertex
        return np.array(found.Get(code))

    frame = {name: primvar(name) for name in ("age", "lifetime", "emitter")}
    frame["position"] = np.array(points.GetPointsAttr().Get(code))
    frame["velocity"] = np.array(points.GetVelocitiesAttr().Get(code))
    frame["size"] = np.array(points.GetWidthsAttr().Get(code))
    frame["id"] = np.array(points.GetIdsAttr().Get(code))
    linear = primvar("displayColor").reshape(-1, 3)
    srgb = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    frame["color"] = np.rint(255 * np.column_stack([srgb, primvar("displayOpacity")])).astype(int)
    if len(frame["id"]) > 0:
        extent = UsdGeom.Boundable.ComputeExtentFromPlugins(points, code)
        assert np.allclose(points.GetExtentAttr().Get(code), extent, atol=1e-5)
    return frame


def read_usd(path):
    from pxr import Usd, UsdGeom

    stage = Usd.Stage.Open(str(path))
    assert UsdGeom.GetStageUpAxis(stage) == UsdGeom.Tokens.y
    assert UsdGeom.GetStageMetersPerUnit(stage) == 1
    assert stage.GetDefaultPrim().IsA(UsdGeom.Points)
    points = UsdGeom.Points(stage.GetDefaultPrim())
    codes = points.GetPointsAttr().GetTimeSamples()
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode()) == (codes[0], codes[-1])
    return {
        "frames": [
            read_usd_frame(points, code) | {"seconds": code / stage.GetTimeCodesPerSecond()} for code in codes
        ],
        "names": list(points.GetPrim().GetAttribute("mote:emitterNames").Get()),
        "fps": stage.GetFramesPerSecond(),
    }


def digest(array):
    return {"crc": zlib.crc32(array.astype(np.float64).tobytes()), "distinct": len(np.unique(array))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, prefix_chars="+"
    )  # a cache's name may start with a dash
    parser.add_argument("output", type=Path)
    parser.add_argument("caches", type=Path, nargs="+")
    parser.add_argument("+digest", action="store_true", help="give a checksum in place of each array")
    options = parser.parse_args()
    readers = {".ply": read_ply, ".vtp": read_vtp, ".pvd": read_pvd, ".usd": read_usd}
    caches = [readers[path.suffix](path) for path in options.caches]
    options.output.write_text(json.dumps(caches, default=digest if options.digest else np.ndarray.tolist))
