//! `serve`: the site from memory, on loopback. It never reads a path that a request names.

use super::build::Pages;
use crate::kernel::hash::portable_hash;
use crate::site::{Entry, Site, alert_over_page};
use crate::terminal::files::{about, print};
use crate::terminal::game::open_file;
use crate::terminal::{Context, Verdict};
use crate::{Error, Result, error, text};
use clap::Args;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tiny_http::{Header, Request, Response, Server};

#[derive(Args)]
pub(super) struct Serve {
    #[command(flatten)]
    pages: Pages,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, default_value_t = 7070)]
    port: u16,
    /// Also serve this folder, such as a built book, at /book/
    #[arg(long, value_name = "DIR")]
    book: Option<PathBuf>,
}

const BOOK_LINK: &str =
    "<p lang=\"zh\"><a href=\"book/\">读这本书</a></p><p lang=\"en\"><a href=\"book/\">Read the book</a></p></header>";

/// A spec file or a kernel, whose page is rebuilt when it changes.
struct Watched {
    file: String,
    page: String,
    is_kernel: bool,
    version: String,
    /// What is wrong with the file now. The page is then the last good one.
    fault: Option<Error>,
}

impl Watched {
    fn new(file: String, entry: &Entry, context: &Context<'_>) -> Self {
        let (page, is_kernel) = (format!("{}.html", entry.stem), entry.spec.facts().kernel.is_some());
        let watched = Self { file, page, is_kernel, version: String::new(), fault: None };
        Self { version: watched.present_version(context), ..watched }
    }

    /// A kernel's covers the files that it imports.
    fn present_version(&self, context: &Context<'_>) -> String {
        let open = || open_file(&context.catalog.shelf, Path::new(&self.file), None);
        let code =
            self.is_kernel.then(|| open().map(|opened| opened.spec.rules_version).map_err(|cause| cause.to_string()));
        portable_hash(&(std::fs::read(&self.file).unwrap_or_default(), code)).to_string()
    }
}

/// The files in a folder, by their addresses.
fn book_files(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let read = |entry: walkdir::Result<walkdir::DirEntry>| {
        let path = entry?.into_path();
        let address =
            Path::new("book").join(path.strip_prefix(folder).unwrap_or(&path)).to_string_lossy().replace('\\', "/");
        path.is_file().then(|| Ok((address, std::fs::read(&path)?))).transpose()
    };
    let files = walkdir::WalkDir::new(folder).into_iter().filter_map(|entry| read(entry).transpose());
    files
        .collect::<std::io::Result<_>>()
        .map_err(|cause| about(folder, error!("无法读取：{cause}", "cannot read it: {cause}")))
}

impl Serve {
    pub fn run(self, site: &Site, context: &Context<'_>) -> Result<Verdict> {
        let entries = self.pages.entries(context)?;
        let mut files: BTreeMap<String, String> = site.files(&entries)?.into_iter().collect();
        let book = self.book.as_deref().map(book_files).transpose()?.unwrap_or_default();
        if let Some(gallery) = files.get_mut("index.html").filter(|_| !book.is_empty()) {
            *gallery = gallery.replacen("</header>", BOOK_LINK, 1);
        }
        let games =
            self.pages.games(context).into_iter().zip(&entries).filter(|(game, entry)| *game != entry.spec.facts().id);
        let mut watched: Vec<_> = games.map(|(file, entry)| Watched::new(file, entry, context)).collect();
        let port = self.port;
        let server = Server::http(("127.0.0.1", port)).map_err(|cause| {
            error!(
                "无法监听端口 {port}：{cause}；可以用 --port 换一个",
                "cannot listen on port {port}: {cause}; try --port"
            )
        })?;
        print(&format!("http://{}/\n", server.server_addr()))?;
        context.say(&text!("按 Ctrl-C 停止。", "Press Ctrl-C to stop."));
        for request in server.incoming_requests() {
            let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
            let index = if path.ends_with('/') { "index.html" } else { "" };
            let name = percent_decoded(path.strip_prefix('/').unwrap_or(path)) + index;
            let body = match watched.iter_mut().find(|watched| watched.page == name) {
                Some(watched) if query == "version" => Some(watched.present_version(context)),
                Some(watched) => Some(self.refresh(watched, &mut files, site, context)),
                None => files.get(&name).cloned(),
            };
            let response = respond(&request, &name, body.map(String::into_bytes).or_else(|| book.get(&name).cloned()));
            // A browser that has gone away is no reason to stop.
            let _ = request.respond(response);
        }
        Ok(Verdict::Passed)
    }

    /// The watched page as its file now stands, or the last good one under the error, with a script that reloads it.
    fn refresh(
        &self,
        watched: &mut Watched,
        files: &mut BTreeMap<String, String>,
        site: &Site,
        context: &Context<'_>,
    ) -> String {
        let version = watched.present_version(context);
        if version != watched.version {
            let rebuilt = self.pages.entry(&watched.file, context).and_then(|entry| site.entry_files(&entry));
            watched.fault = rebuilt.map(|own| files.extend(own)).err();
            watched.version.clone_from(&version);
        }
        let reload = format!(
            "setInterval(()=>fetch('?version').then(r=>r.text()).then(v=>v==='{version}'||location.reload(),()=>{{}}),400)"
        );
        let alert =
            String::from_iter(watched.fault.iter().map(|cause| alert_over_page(cause.text().get(context.lang))));
        let (page, end) = files[&watched.page].rsplit_once("</body>").expect("a page has a body");
        format!("{page}{alert}<script data-transient>{reload}</script></body>{end}")
    }
}

fn respond(request: &Request, name: &str, body: Option<Vec<u8>>) -> Response<std::io::Cursor<Vec<u8>>> {
    // Another site's name that resolves to this machine must not be able to read the specs.
    let host = request
        .headers()
        .iter()
        .find(|header| header.field.equiv("Host"))
        .map_or("localhost", |header| header.value.as_str());
    if !matches!(host.split(':').next(), Some("127.0.0.1" | "localhost")) {
        return Response::from_string("this server answers only as localhost\n").with_status_code(403);
    }
    let Some(body) = body else { return Response::from_string("not found\n").with_status_code(404) };
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("the header is ASCII");
    Response::from_data(body)
        .with_header(header("Content-Type", &kind))
        .with_header(header("Cache-Control", "no-store"))
}

fn percent_decoded(path: &str) -> String {
    percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()
}
