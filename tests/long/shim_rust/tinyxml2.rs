// Walks and edits a document. The visitor leaves all but one method to C++.
include!(concat!(env!("BINDINGS"), "/api.rs"));

use std::sync::mpsc;
use tinyxml2::*;

struct Texts(mpsc::Sender<String>);

impl XMLVisitorImpl for Texts {
    fn Visit_XMLText(&self, text: &XMLText) -> bool {
        let value = unsafe { text.Value() }.unwrap().unwrap();
        self.0.send(value.to_string()).is_ok()
    }
}

unsafe fn run() -> Result<(), CppError> {
    let mut document = XMLDocument::new_void()?;
    assert_eq!(
        document.Parse_const_char_ptr(c"<a><b>")?,
        XML_ERROR_MISMATCHED_ELEMENT
    );
    let source = cr#"<all><item n="2">x</item><item n="3">y</item></all>"#;
    assert_eq!(document.Parse_const_char_ptr(source)?, XML_SUCCESS);

    let mut next = document
        .RootElement()?
        .unwrap()
        .FirstChildElement(c"item")?;
    while let Some(item) = next {
        let number = item.IntAttribute(c"n", 0)?;
        item.SetAttribute_const_char_ptr_int(c"n", number * 10)?;
        next = item.NextSiblingElement(None)?;
    }
    let mut printer = XMLPrinter::new(None, true, 0)?;
    document.Print(Some(&mut printer))?;
    let printed = printer.CStr()?.unwrap();
    assert_eq!(
        &*printed,
        cr#"<all><item n="20">x</item><item n="30">y</item></all>"#
    );

    let (sender, texts) = mpsc::channel();
    assert!(document.Accept(Some(&mut *XMLVisitor::implement(Texts(sender))?))?);
    assert_eq!(Vec::from_iter(texts), ["x", "y"]);
    Ok(())
}

fn main() -> Result<(), CppError> {
    unsafe { run() }
}
