"""For C++, each item of bindgen's output is in ours or is refused by name, and calls agree with g++.

The exceptions are those that docs/cpp.md lists.
"""

import re
from pathlib import Path

import pytest

from support.cpp import FEATURES, FOLDER, assert_agrees_with_cpp
from support.rust_items import facts_of, is_corrected_value
from support.tools import ROOT, check_rust, run, sdkbind, write

BINDGEN = ROOT / ".deps/bindgen/bin/bindgen"

HEADERS = {name: FOLDER / f"{name}.hpp" for name in FEATURES} | {
    "tinyxml2": "/usr/include/tinyxml2.h",
    "box2d": "/usr/include/box2d/box2d.h",
    "imgui": "/usr/include/imgui/imgui.h",
}
OWN_FILES = r"--allowlist-file=.*(support/cpp|tinyxml2|box2d|imgui).*"

FLAGS = {
    "default": "",
    "modules": "--enable-cxx-namespaces --vtable-generation --with-derive-default",
    "everything": """--generate-inline-functions --generate-private-functions --nonnull-references
        --generate-pure-virtual-functions --use-specific-virtual-function-receiver
        --default-enum-style rust --respect-cxx-access-specs""",
}


# bindgen's constants in a template are all zero, it loses the arguments of an alias, it has no value
# for a constant of a scoped enum, and these two of its items do not compile.
WRONG_IN_BINDGEN = r".*(Node_.*|Nodes|usual|Either\.\w+|store_type_count)"
HELPER = r".*(__Bindgen.*|__bindgen_padding_\d+|_vtable\.0|_bindgen_opaque_blob|_bindgen_align)"


def parameters_of(fact):
    """Without the ABI and the symbol, which a function that dispatches does not have."""
    return fact.split('" ')[-1]


def resolved(fact, all_ours):
    """Without paths, and with what each alias stands for."""

    def meaning(name):
        alias = all_ours.get(("type", name[0].replace(" ", "")), "struct")
        is_alias = alias not in ("struct", "union", "enum") and "<" not in alias
        return resolved(alias, all_ours) if is_alias else name[1]

    return re.sub(r"(?:\w+ :: )*(\w+)", meaning, fact)


def is_float_arithmetic(theirs, ours):
    """bindgen computes in doubles what C computes in floats."""
    wrong, right = (float(text.split("=")[1]) for text in (theirs, ours))
    return theirs.startswith("f64") and right == pytest.approx(wrong, rel=1e-6)


def is_documented(key, theirs, ours, all_ours):
    kind, name = key
    if re.fullmatch(f"{WRONG_IN_BINDGEN}|{HELPER}", name):
        return True
    if ours and resolved(theirs, all_ours) == resolved(ours, all_ours):
        return True
    if kind == "const":
        return ours and (is_corrected_value(theirs, ours) or is_float_arithmetic(theirs, ours))
    if kind == "fn" and ours:
        dispatches = '"_Z' not in ours and parameters_of(ours) == parameters_of(theirs)
        result = theirs.partition(" -> ")[2]
        return dispatches or (result and "->" not in ours and f"* mut {result}" in ours)
    if kind == "type":
        return (theirs, ours) == ("i32", "c_int")
    if kind == "field" and ours is None:
        # A base whose padding is used again gives its fields to the class that derives from it.
        owner, _, member = name.partition(".")
        base = theirs.removeprefix("pub ").replace(" ", "")
        inherited = [each for _, each in all_ours if each.startswith(f"{base}.")]
        moved = [("field", each.replace(base, owner, 1)) in all_ours for each in inherited]
        return member.startswith("_base") and any(moved)
    if kind == "field":
        # An instance that is a struct of its own, where bindgen has bytes or the wrong generic.
        is_own_struct = ("type", ours.removeprefix("pub ").replace(" ", "")) in all_ours
        return is_own_struct and bool(re.search(r"Opaque|< |\bu(8|16|32|64)$", theirs))
    return False


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize("library", HEADERS)
def test_bindgens_items_are_ours_or_refused(library, flags):
    write("input.hpp", f'#include "{HEADERS[library]}"\n')
    arguments = [
        "input.hpp",
        OWN_FILES,
        *FLAGS[flags].split(),
        "--no-doc-comments",
        "--disable-header-comment",
    ]
    theirs = facts_of(run(BINDGEN, "--formatter=none", "--no-layout-tests", *arguments).stdout)
    said = sdkbind("--bindgen-compatible", "--verbose", "-o", "bindings.rs", *arguments).stderr
    ours = facts_of(Path("bindings.rs").read_text())
    check_rust()
    assert len(theirs) > 20

    named = re.findall(r"'(?:struct |enum )?([^']*)'(?:: | is (?:opaque|bound without))", said)
    refused = {name.replace("::", "_") for name in named}
    different = [key for key in theirs if theirs[key] != ours.get(key)]
    wrong = [
        f"{key}: {theirs[key]!r}, but ours is {ours.get(key)!r}"
        for key in different
        if not is_refused(key[1], refused)
        and not is_documented(key, theirs[key], ours.get(key), ours)
    ]
    print(f"{library}, {flags}: {len(theirs)} facts, {len(different)} documented differences")
    assert not wrong, "\n".join([f"{len(wrong)} differences", *wrong[:: len(wrong) // 25 + 1]])


def is_refused(name, refused):
    """Whether a warning names the item, or the template that it is a member of."""
    flat = name.removeprefix("root::").replace("::", "_")
    starts = [flat[: end.start()] for end in re.finditer(r"[_.:]|$", flat)]
    return any(start in refused or re.sub(r"\d+$", "", start) in refused for start in starts)


PROGRAMS = {
    "tinyxml2": (
        """
        let mut place = std::mem::MaybeUninit::uninit();
        let document = place.as_mut_ptr();
        tinyxml2_XMLDocument_XMLDocument(document, true, 0);
        let status = (*document).Parse(c"<a n='7'><b/>text</a>".as_ptr(), usize::MAX);
        let a = (*document)._base.FirstChildElement(c"a".as_ptr());
        println!("{status} {}", (*a).IntAttribute(c"n".as_ptr(), 0));
        let copy = tinyxml2_XMLElement_ShallowClone(a.cast_mut().cast(), document);
        println!("{}", tinyxml2_XMLElement_ShallowEqual(copy.cast(), a.cast()) as i32);
        tinyxml2_XMLDocument_XMLDocument_destructor(document);
        """,
        """
        tinyxml2::XMLDocument document;
        int status = document.Parse("<a n='7'><b/>text</a>");
        auto *a = document.FirstChildElement("a");
        printf("%d %d\\n%d\\n", status, a->IntAttribute("n"), a->ShallowClone(&document)->ShallowEqual(a));
        """,
    ),
    "box2d": (
        """
        let mut place = Box::<b2World>::new_uninit();
        b2World_b2World(place.as_mut_ptr(), &b2Vec2 { x: 0.0, y: -10.0 });
        let world = place.assume_init_mut();
        let body = world.CreateBody(&b2BodyDef {
            type_: b2BodyType_b2_dynamicBody,
            position: b2Vec2 { x: 0.0, y: 50.0 },
            awake: true, enabled: true, gravityScale: 1.0,
            ..std::mem::zeroed()
        });
        unsafe extern "C" { fn make_polygon() -> *mut b2PolygonShape; }
        let shape = make_polygon();
        (*shape).SetAsBox(1.0, 2.0);
        (*body).CreateFixture1(&(*shape)._base, 3.0);
        for _ in 0..60 { world.Step(1.0 / 60.0, 6, 2); }
        let inside = b2PolygonShape_TestPoint(shape.cast(), &(*body).m_xf, &(*body).m_xf.p);
        println!("{:.4} {} {}", (*body).m_xf.p.y, (*body).m_mass, inside as i32);
        world.destruct();
        """,
        """
        b2World world({0, -10});
        b2BodyDef definition;
        definition.type = b2_dynamicBody, definition.position = {0, 50};
        b2Body *body = world.CreateBody(&definition);
        b2PolygonShape shape;
        shape.SetAsBox(1, 2);
        body->CreateFixture(&shape, 3);
        for (int i = 0; i < 60; i++) world.Step(1.0f / 60, 6, 2);
        bool inside = shape.TestPoint(body->GetTransform(), body->GetPosition());
        printf("%.4f %g %d\\n", body->GetPosition().y, body->GetMass(), inside);
        } extern "C" b2PolygonShape *make_polygon() { return new b2PolygonShape;
        """,
    ),
    "imgui": (
        """
        use std::ptr::{null, null_mut};
        let context = ImGui_CreateContext(null_mut());
        let io = &mut *ImGui_GetIO();
        (io.DisplaySize, io.IniFilename) = (ImVec2 { x: 640.0, y: 480.0 }, null());
        (*io.Fonts).Build();
        for _ in 0..3 {
            ImGui_NewFrame();
            ImGui_Text(c"%d apples".as_ptr(), 12);
            ImGui_Render();
        }
        let size = ImGui_CalcTextSize(c"hello".as_ptr(), null(), false, -1.0);
        let vertices: &ImVector<ImDrawVert> = &(**(*ImGui_GetDrawData()).CmdLists).VtxBuffer;
        println!("{} {} {} {}", size.x, size.y, vertices.Size, (*vertices.Data).pos.x);
        ImGui_DestroyContext(context);
        """,
        """
        ImGui::CreateContext();
        ImGuiIO &io = ImGui::GetIO();
        io.DisplaySize = {640, 480}, io.IniFilename = nullptr;
        io.Fonts->Build();
        for (int i = 0; i < 3; i++) ImGui::NewFrame(), ImGui::Text("%d apples", 12), ImGui::Render();
        ImVec2 size = ImGui::CalcTextSize("hello");
        auto &vertices = ImGui::GetDrawData()->CmdLists[0]->VtxBuffer;
        printf("%g %g %d %g\\n", size.x, size.y, vertices.Size, vertices[0].pos.x);
        """,
    ),
}
LIBRARIES = {"tinyxml2": ["-ltinyxml2"], "box2d": ["-lbox2d"], "imgui": ["-limgui", "-lstb"]}


@pytest.mark.parametrize("library", PROGRAMS)
def test_a_real_program_agrees_with_gcc(library):
    body, in_cpp = PROGRAMS[library]
    write("input.hpp", f'#include "{HEADERS[library]}"\n')
    sdkbind("input.hpp", OWN_FILES, "--bindgen-compatible", "-o", "bindings.rs")
    source = f'#include "input.hpp"\n#include <cstdio>\nextern "C" void expected() {{ {in_cpp} }}'
    assert_agrees_with_cpp(body, source, *LIBRARIES[library])
