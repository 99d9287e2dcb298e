use crate::Folder;
use std::io::{BufRead, BufReader, Read, Write};

#[test]
fn build_writes_pages_with_their_sizes_and_digests() {
    let folder = Folder::new();
    folder.write("six.json", r#"{"game": "match3", "name": "</script><!-- $& {{boot}}", "rules": {"types": 6}}"#);
    folder.ok("build match3 six.json --out site");
    let manifest: serde_json::Value = serde_json::from_str(&folder.read("site/build.json")).unwrap();
    for (page, (game, file)) in
        manifest["pages"].as_array().unwrap().iter().zip([("match3", "match3.html"), ("six.json", "six.html")])
    {
        assert_eq!(page["digest"], folder.ok(&format!("run {game}")).trim());
        assert_eq!(page["size"], folder.read(&format!("site/{file}")).len());
        assert!(folder.read("site/index.html").contains(file));
    }
    assert!(
        !folder.read("site/six.html").contains("</script><!--")
            && !folder.read("site/index.html").contains("</script><!--")
    );
    folder.write("index.json", r#"{"game": "match3"}"#);
    folder.refuses("build index.json", "the name index.html is taken");
}

#[test]
fn serve_listens_on_loopback_and_serves_only_the_site() {
    let folder = Folder::new();
    folder.write("secret.txt", "private");
    let mut server = folder.command("serve match3 --port 0").spawn().unwrap();
    let mut url = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut url).unwrap();
    let address = url.trim().trim_start_matches("http://").trim_end_matches('/');
    let status = |path: &str, host: &str| {
        let (mut stream, mut response) = (std::net::TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].to_owned()
    };
    let statuses = ["/", "/match3.html?lang=zh", "/secret.txt", "/../secret.txt", "/%2e%2e/secret.txt"]
        .map(|path| status(path, address));
    let foreign = status("/", "other.test");
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!((statuses, foreign.as_str()), (["200", "200", "404", "404", "404"].map(String::from), "403"));
}

#[test]
fn build_replaces_an_earlier_build_and_nothing_else() {
    let folder = Folder::new();
    folder.ok("build match3 --out .");
    folder.ok("build match3 --out .");
    let mine = "<!doctype html><title>My book</title><ashdeck-prototype game=match3></ashdeck-prototype>";
    for name in ["index.html", "match3.html", "build.json"] {
        folder.write(name, mine);
        folder.write("ashdeck.js", "");
        folder.refuses("build match3 --out .", &format!("{name}: this file exists and is not from an earlier build"));
        assert_eq!([folder.read(name), folder.read("ashdeck.js")], [mine, ""], "a refusal writes nothing");
        folder.ok("build match3 --out . --force");
    }
}
