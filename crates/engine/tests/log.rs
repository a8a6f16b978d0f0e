//! The log's file. A process has one log, so this is a program of its own, with one test.

use burnish_engine::log::Log;

#[test]
fn the_log_stays_small_and_tells_where_a_panic_was_but_not_what_it_quoted() {
    let data = tempfile::tempdir().unwrap();
    let log = Log::in_folder(data.path());
    log.clone().start("test");
    for number in 0..40_000 {
        tracing::info!(target: "burnish_test", number, "counted");
    }
    tracing::error!(target: "hyper", "a library's header");
    let text = String::from("渡船");
    assert!(std::thread::spawn(move || text[1..].len()).join().is_err());

    let files = data.path().join("logs").read_dir().unwrap();
    let sizes: Vec<_> = files.map(|file| file.unwrap().metadata().unwrap().len()).collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|&size| size < 530_000), "{sizes:?}");
    let shown = log.view().text;
    let lines: Vec<_> = shown.lines().collect();
    assert_eq!(lines.len(), 500);
    assert!(lines[498].ends_with("counted number=39999"), "{}", lines[498]);
    assert!(lines[499].contains("panic at=") && lines[499].contains("log.rs:"), "{}", lines[499]);
    assert!(!shown.contains('渡'));
}
