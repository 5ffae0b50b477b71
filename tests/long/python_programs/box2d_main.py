"""Drops a triangle on the ground, and hears it land."""

import box2d_api as b2


class Contacts(b2.b2ContactListener):
    count = 0

    def BeginContact(self, contact: b2.b2Contact) -> None:
        self.count += contact.IsTouching()


def add_body(world: b2.b2World, kind: b2.b2BodyType, y: float, shape: b2.b2Shape) -> b2.b2Body:
    definition = b2.b2BodyDef()
    definition.type = kind
    definition.position.Set(0, y)
    body = world.CreateBody(definition)
    assert body
    body.CreateFixture(shape, 1.0)
    return body


world, contacts = b2.b2World(b2.b2Vec2(0, -10)), Contacts()
world.SetContactListener(contacts)
ground, triangle = b2.b2PolygonShape(), b2.b2PolygonShape()
ground.SetAsBox(50, 1)
triangle.Set([(-1, 0), (1, 0), (0, 1)], 3)
add_body(world, b2.b2_staticBody, -1, ground)
falling = add_body(world, b2.b2_dynamicBody, 4, triangle)
for _ in range(120):
    world.Step(1 / 60, 6, 2)
assert abs(falling.GetPosition().y) < 0.02
assert (contacts.count, world.GetBodyCount()) == (1, 2)
assert abs(falling.GetMass() - 1) < 1e-5
fixture = falling.GetFixtureList()
assert fixture
polygon = b2.cast(fixture.GetShape(), b2.b2PolygonShape)
assert polygon
assert sorted(each.x for each in polygon.m_vertices[:3]) == [-1, 0, 1]
assert (2 * b2.b2Vec2(1, 2) + b2.b2Vec2(1, 0)).Length() == 5
