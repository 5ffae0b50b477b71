// A box falls onto the ground, and a listener hears of it.
include!(concat!(env!("BINDINGS"), "/api.rs"));

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static CONTACTS: AtomicUsize = AtomicUsize::new(0);

struct Listener;

impl b2ContactListenerImpl for Listener {
    fn BeginContact(&self, contact: Option<&mut b2Contact>) {
        assert!(unsafe { contact.unwrap().IsTouching() }.unwrap());
        CONTACTS.fetch_add(1, Relaxed);
    }
}

unsafe fn run() -> Result<(), CppError> {
    let mut listener = b2ContactListener::implement(Listener)?;
    let mut world = b2World::new(&b2Vec2 { x: 0.0, y: -10.0 })?;
    world.SetContactListener(Some(&mut listener))?;

    let (mut definition, mut shape) = (b2BodyDef::new()?, b2PolygonShape::new()?);
    let ground = world.CreateBody(&definition)?.unwrap();
    shape.SetAsBox_float_float(50.0, 1.0)?;
    ground.CreateFixture_b2Shape_ptr_float(Some(&shape), 0.0)?;

    (definition.type_, definition.position.y) = (b2_dynamicBody, 6.0);
    let falling = world.CreateBody(&definition)?.unwrap();
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| b2Vec2 { x, y });
    shape.Set(corners.as_ptr(), 4)?;
    falling.CreateFixture_b2Shape_ptr_float(Some(&shape), 2.0)?;
    assert_eq!(falling.GetMass()?, 8.0);

    for _ in 0..120 {
        world.Step(1.0 / 60.0, 6, 2)?;
    }
    assert!((falling.GetPosition()?.y - 2.0).abs() < 0.05);
    assert_eq!(CONTACTS.load(Relaxed), 1);
    Ok(())
}

fn main() -> Result<(), CppError> {
    unsafe { run() }
}
