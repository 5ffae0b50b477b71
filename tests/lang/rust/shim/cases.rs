// Prints what the C++ programs of tests/support/shim/cases print.
mod cases {
    include!(concat!(env!("BINDINGS"), "/cases.rs"));
}

use cases::*;

type Outcome = Result<(), CppError>;

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

unsafe fn byvalue() -> Outcome {
    println!("plain {}", twice(Plain::new(21)?)?.v);
    let handle = make_handle(7)?;
    println!("return {}", handle.v());
    println!("pass {}", read_handle(&handle)?);
    println!("member {}", read_holder(&*Holder::from_fields(&handle)?)?);
    drop(handle);
    println!("live {}", live_handles()?);
    Ok(())
}

unsafe fn owners() -> Outcome {
    use ft::*;
    {
        let mut first = new_res(1)?.unwrap();
        let mut opened = None;
        open_res(2, Some(&mut opened))?;
        let all = many_res(3)?;
        first.set_label("first")?;
        let ids = (
            first.id()?,
            opened.as_ref().unwrap().id()?,
            all[2].as_ref().unwrap().id()?,
        );
        let (label, live) = (text(first.label()?), Res::live()?);
        println!("owned {} {} {} {label} {live}", ids.0, ids.1, ids.2);
    }
    keep_res(share_res(9)?.as_ref())?;
    print!("shared {} {}", kept_id()?, Res::live()?);
    keep_res(Some(&Shared::into_base(Shared::from(Tagged::new()?))))?;
    print!(" {} {}", kept_id()?, Tagged::live()?);
    keep_res(None)?;
    println!(" {}", Res::live()?);
    Ok(())
}

unsafe fn standard_types() -> Outcome {
    use ft::*;
    let factor = Box::new(2.0);
    store(Some(move |x: f64| {
        ((x * *factor) as i32).to_string().into()
    }))?;
    let applied = apply(Some(|n, text: &[u8]| n * text.len() as i32), 5)?;
    print!("closures {applied} {}", text(call_stored(2.5)?));
    store(None::<fn(_) -> _>)?;
    println!(" {} {}", text(call_stored(0.0)?), adder(2)?.op_call(3)?);

    let (digit, rest) = split("7up")?;
    let lines = [words("ab c")?, vec![], vec!["def".into()]];
    println!(
        "containers {digit} {} {} {} {} {}",
        text(rest),
        text(words("a bc d")?.remove(1)),
        count_letters(&lines)?,
        text(first_of(Some(words("x yz")?))?.unwrap()),
        first_of(None)?.is_some() as i32
    );
    let (mut greeting, mut numbers) = (b"hi".to_vec(), vec![1]);
    append(Some(&mut greeting), &mut numbers)?;
    twice_each(&mut numbers)?;
    println!("replaced {} {} {}", text(greeting), numbers[0], numbers[1]);
    println!("binary {} {}", binary()?.len(), binary()?[2]);
    Ok(())
}

unsafe fn members() -> Outcome {
    use ft::*;
    let mut p = Point { x: 1.0, y: 2.0 };
    p.op_add_assign(&Point::from_fields(1.0, 1.0))?;
    p.op_index_assign(1, 5.0)?;
    let mut q = p.op_rmul(2.0)?.op_add(&p)?.op_neg()?;
    let is_equal = p.op_eq(&Point { x: 2.0, y: 5.0 })? as i32;
    let (is_set, sum) = (Point::new().op_bool()? as i32, sum_x([p, q].as_ptr(), 2)?);
    println!(
        "operators {} {} {is_equal} {is_set} {sum}",
        { q.x },
        q.op_index(1)?
    );

    let mut canvas = Canvas::new()?;
    canvas.origin_mut().y = 8.0;
    canvas.set_grid(3, 9)?;
    canvas.set_colour(green);
    assert!(canvas.grid(6).is_err());
    print!(
        "fields {} {} {}",
        canvas.origin().y,
        canvas.grid(3)?,
        canvas.grid(5)?
    );
    print!(
        " {} {} {}",
        canvas.colour().0,
        canvas.title().unwrap(),
        canvas.flag()
    );
    println!(
        " {} {} {}",
        Canvas::made(),
        canvas.type_(5, 3)?,
        canvas.close()?
    );

    let mut both = Both::new()?;
    both.set_top(6);
    print!(
        "diamond {} {} {} {}",
        top_of(&both)?,
        both.left(),
        both.right(),
        both.who()?
    );
    println!(" {}", as_top(&mut both)?.downcast::<Both>().unwrap().both());
    assert!(Left::new()?.upcast::<Top>().downcast::<Both>().is_none());

    let view = View::new("v".repeat(40))?;
    let size: usize = view_size(&view)?;
    println!("view {} {size}", view.text()?.len());
    Ok(())
}

struct Mine;

impl ft::WorkerImpl for Mine {
    fn name(&self) -> Option<Vec<u8>> {
        Some("mine".into())
    }
    fn work(&self, input: &[u8], at: &mut ft::Point) -> Vec<u8> {
        [input, at.y.to_string().as_bytes()].concat()
    }
    fn shorten(&self, text: Option<&mut Vec<u8>>) {
        text.unwrap().remove(0);
    }
}

unsafe fn features() -> Outcome {
    use ft::*;
    set_verbosity(verbosity() + 1);
    let name = FEATURES_NAME.to_str().unwrap();
    println!(
        "constants {name} {FEATURES_LIMIT} {ratio} {} {}",
        Colour::green.0,
        verbosity()
    );
    let errors = (checked(-1).unwrap_err(), Res::new(-1).unwrap_err());
    println!(
        "throw {} {} {}",
        errors.0.what(),
        errors.1,
        text(checked_text(3)?)
    );
    owners()?;
    standard_types()?;
    members()?;
    println!(
        "thread {}",
        text(run_on_thread(&mut *Worker::implement(Mine)?)?)
    );
    Ok(())
}

struct Logger;

impl ILoggerImpl for Logger {
    fn log(&self, severity: ILogger_Severity, message: Option<Chars>) {
        println!("log {} {}", severity.0, message.unwrap());
    }
}

struct Sink;

impl ISinkImpl for Sink {
    fn put_int(&self, _: i32) -> i32 {
        1
    }
    fn put_double(&self, _: f64) -> i32 {
        2
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        println!("deleted");
    }
}

unsafe fn iface() -> Outcome {
    let mut logger = ILogger::implement(Logger)?;
    println!("level {}", run_logger(&mut logger)?);
    println!("sink {}", drain_and_delete(Some(ISink::implement(Sink)?))?);
    Ok(())
}

unsafe fn inlines() -> Outcome {
    let mut counter = Counter::new()?;
    println!("implicit {}", counter.outlined()?);
    counter.add(2)?;
    println!(
        "inline {} {} {}",
        counter.get()?,
        peek(&counter)?,
        square(6)?
    );
    bump_slot()?;
    println!("slot {}", *shared_slot()?);
    Ok(())
}

unsafe fn namespaces() -> Outcome {
    use sdk::io::{open, File_Kind, File_Mode};
    println!("version {} {}", sdk::version()?, sdk::v1::version()?);
    let opened = open(File_Mode { bits: 5 }, File_Kind::binary)?;
    println!("open {opened} {}", sdk::io_open(5)?);
    println!("tagged {}", sdk::tagged()?);
    Ok(())
}

unsafe fn overloads() -> Outcome {
    print!(
        "pick {} {} {}",
        pick_int(0)?,
        pick_long(0)?,
        pick_long_long(0)?
    );
    println!(" {} {}", pick_double(0.0)?, pick_const_char_ptr(c"")?);
    println!("pick1 {}", pick1(0)?);
    println!(
        "defaults {} {} {}",
        scale_int(2)?,
        ticket_void()?,
        ticket_void()?
    );
    let mut cell = Cell { v: 10 };
    println!(
        "qualifiers {} {} {}",
        cell.get()?,
        cell.get_const()?,
        cell.get_rvalue()?
    );
    Ok(())
}

unsafe fn stdtypes() -> Outcome {
    let greeting = text(greet(c"bob")?);
    println!("string {greeting} {}", length(&greeting)?);
    println!("view {}", view_length(b"abcd")?);
    println!("vector_span {}", sum(&iota(4)?)?);
    println!("unique {}", consume(make_node(8)?)?);
    let is_there = parse(-1)?.is_some() as i32;
    println!(
        "optional {} {is_there} {}",
        parse(3)?.unwrap(),
        half(5)?.unwrap()
    );
    Ok(())
}

unsafe fn templates() -> Outcome {
    println!("field {}", make_box(4)?.value);
    let good = LazyInt { v: 6 }.good()?;
    println!(
        "members {} {good} {}",
        make_box(4)?.twice()?,
        biggest(2, 9)?
    );
    println!(
        "special {} {}",
        size_of::<Box_bool>(),
        make_flags()?.twice()?
    );
    println!(
        "vec {} {}",
        make_vec()?.sum()?,
        total(Vec3f {
            at: [1.0, 2.0, 4.0]
        })?
    );
    Ok(())
}

unsafe fn virtuals() -> Outcome {
    println!("dispatch {}", make_shape()?.unwrap().sides()?);
    println!("delete {}", squares_destroyed()?);
    let square = make_square()?.unwrap();
    let start = Owned::as_ptr(&square) as usize;
    let mut named: Owned<Named> = Owned::into_base(square);
    let offset = Owned::as_ptr(&named) as usize - start;
    println!("second_base {} {offset}", named.read_tag()?);
    println!("covariant {}", named.self_()?.unwrap().tag());
    drop(Owned::from_raw(Owned::into_raw(named)));
    Ok(())
}

fn main() -> Outcome {
    let cases = [
        byvalue, features, iface, inlines, namespaces, overloads, stdtypes, templates, virtuals,
    ];
    cases.iter().try_for_each(|case| unsafe { case() })
}
