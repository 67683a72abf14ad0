//! Schema loading and lowering. Whatever loads can be bundled, and its bundle loads again.

#![no_main]

use std::fs;

use ebo_codegen::Schemas;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    ebo_fuzz::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("schema.json");
    fs::write(&file, bytes).unwrap();
    let Ok(schemas) = Schemas::read(&file) else { return };
    // A schema may well have no type that can be written; only a panic or a hang is a fault.
    let _ = schemas.bindings();
    for standalone in schemas.standalone() {
        fs::write(&file, standalone.to_string()).unwrap();
        Schemas::read(&file).expect("a bundled schema loads");
    }
});
