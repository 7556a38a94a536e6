//! What the browser keeps. Any of it can be refused, as in a sandboxed frame, and then lasts as long as the page.

pub mod blobs;
pub mod drafts;
pub mod images;
pub mod withheld;
pub mod work;
pub mod workspace;

/// Otherwise a browser that is short of space may clear its storage. Only a secure page can ask.
fn ask_to_persist() {
    let window = sycamore::web::window();
    if window.is_secure_context() && window.local_storage().is_ok() {
        let _ = window.navigator().storage().persist();
    }
}
