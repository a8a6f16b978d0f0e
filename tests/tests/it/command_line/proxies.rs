//! Which route a request takes. The proxy is a mock on loopback that lets nothing through.

use std::sync::Arc;

use burnish_tests::scripted::say;
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use super::program::Burnish;

/// Puts a proxy in `variable`. Returns its host, and the first line of each request that it gets.
async fn proxy(burnish: &mut Burnish, variable: &str) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a port is free");
    let host = listener.local_addr().expect("the listener has an address").to_string();
    burnish.environment.insert(variable.into(), format!("http://mara:hunter2@{host}"));
    let heard = Arc::<Mutex<Vec<String>>>::default();
    let lines = Arc::clone(&heard);
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let (mut socket, mut line) = (BufReader::new(socket), String::new());
            socket.read_line(&mut line).await.expect("a request arrives");
            lines.lock().push(line);
            let refusal = "HTTP/1.1 502 Bad Gateway\r\nretry-after-ms: 1\r\n\
                connection: close\r\ncontent-length: 0\r\n\r\n";
            socket.write_all(refusal.as_bytes()).await.expect("the client listens");
            // Closing with the request unread would reset the connection.
            tokio::io::copy(&mut socket, &mut tokio::io::sink()).await.ok();
        }
    });
    (host, heard)
}

async fn fails_at_the_proxy(variable: &str, address: &str, request: &str) {
    let mut burnish = Burnish::new([]);
    burnish.environment.insert("BURNISH_BASE_URL".into(), address.into());
    let (host, heard) = proxy(&mut burnish, variable).await;
    let ran = burnish.run(&["ask", "hello"]).await.exited(1);
    assert!(heard.lock()[0].starts_with(request), "{heard:?}");
    assert!(ran.error.contains(&format!("through the proxy {host}")), "{ran:?}");
    assert!(!format!("{ran:?}").contains("hunter2"), "{ran:?}");
}

#[tokio::test]
async fn a_secure_address_is_tunnelled_through_the_proxy_and_the_error_names_it() {
    fails_at_the_proxy("HTTPS_PROXY", "https://model.test", "CONNECT model.test:443 ").await;
}

#[tokio::test]
async fn a_plain_address_goes_to_the_proxy_and_the_error_names_it() {
    fails_at_the_proxy("http_proxy", "http://model.test", "POST http://model.test/v1/messages ")
        .await;
}

#[tokio::test]
async fn a_model_on_loopback_is_reached_directly() {
    for variable in ["HTTP_PROXY", "ALL_PROXY"] {
        let mut burnish = Burnish::new([say("Direct.")]);
        let (_, heard) = proxy(&mut burnish, variable).await;
        assert!(burnish.ok(&["ask", "hello"]).await.out.contains("Direct."));
        assert!(heard.lock().is_empty());
    }
}
