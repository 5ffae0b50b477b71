"""Lays out a window, with no screen."""

import ctypes

from imgui_api import ImGui, Ref

context = ImGui.CreateContext()
io = ImGui.GetIO()
io.DisplaySize, io.IniFilename = (640, 480), None
assert io.Fonts
width = Ref(0)
io.Fonts.GetTexDataAsAlpha8(ctypes.POINTER(ctypes.c_ubyte)(), width, Ref(0))
assert width.value == 512
for _ in range(2):
    ImGui.NewFrame()
    ImGui.Begin("Window", Ref(True))
    ImGui.Text("100% text")
    assert not ImGui.SliderFloat3("Place", [0.0, 0.5, 1.0], 0, 1)
    ImGui.End()
    ImGui.Render()
drawn = ImGui.GetDrawData()
assert drawn
assert drawn.TotalVtxCount > 100
ImGui.DestroyContext(context)
