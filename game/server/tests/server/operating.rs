//! Health, metrics, the log, stopping, backups and the audit.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::limits::{begin_request, next_status};
use crate::site::Site;

on_both_databases!(
    a_request_under_way_is_finished_before_the_server_stops,
    the_audit_finds_a_balance_that_was_changed_by_hand,
);

fn a_request_under_way_is_finished_before_the_server_stops(site: Site) {
    let server = site.serve(&[]);
    let player = server.stranger.sign_up("Ada");
    let ticket = player.ticket();
    let replay = ticket.play(0).replay.to_json();
    let mut upload = begin_request(&player, &format!("PUT /v1/runs/{}", ticket.id), replay.len());
    assert_eq!(next_status(&mut upload), "100");
    server.ask_to_stop();
    while TcpStream::connect(player.url.trim_start_matches("http://")).is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    upload.get_mut().write_all(replay.as_bytes()).unwrap();
    assert_eq!(next_status(&mut upload), "200");
    assert!(server.wait().lines().last().unwrap().contains("\"stopped\""));
    assert_eq!(site.serve(&[]).stranger.acting_as(&player).credits(), 150);
}

fn the_audit_finds_a_balance_that_was_changed_by_hand(site: Site) {
    site.serve(&[]).stranger.sign_up_with_credits("Ada");
    site.assert_balances_equal_ledgers(1);
    site.execute("UPDATE ledger SET amount = 149 WHERE kind = 'run'");
    assert!(site.run(&["audit"]).unwrap_err().contains("1 of 1 balances differ"));
}

#[test]
fn the_log_and_the_metrics_count_requests_and_hold_nothing_that_a_client_wrote() {
    let site = Site::sqlite();
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Lovelace");
    let token = player.token.as_deref().unwrap();
    for route in ["GET /", "GET /v1/career?token=", "GET /v1/packs/", "PUT /v1/runs/"] {
        player.send(&format!("{route}{token}"), token);
    }
    player.command_with_key(token, &json!({ "buy": token })).json(409);
    player.send("DELETE /v1/career", "").assert_refused(405, "another method");
    let metrics = server.stranger.send("GET /metrics", "").text;
    let paying = r#"seconds_count{method="PUT",route="/v1/runs/{id}",status="200"} 1"#;
    for line in ["circuitmind_credits_paid_total 150", "verify_seconds_count 1", paying] {
        assert!(metrics.contains(line), "no {line} in {metrics}");
    }

    server.ask_to_stop();
    let log = server.wait();
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let statuses = lines.filter_map(|line| line["status"].as_u64());
    assert_eq!(Vec::from_iter(statuses), [201, 201, 200, 404, 200, 404, 404, 409, 405, 200]);
    for text in [log, metrics] {
        assert!(!text.contains(&token[..16]) && !text.contains("Lovelace"), "{text}");
    }
}

#[test]
fn a_backup_of_a_running_server_can_be_served() {
    let [site, elsewhere] = [(); 2].map(|()| Site::sqlite());
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    site.run(&["backup", "monday.sqlite"]).unwrap();
    assert!(site.run(&["backup", "monday.sqlite"]).unwrap_err().contains("is there already"));
    let backup = std::fs::read(site.path("monday.sqlite")).unwrap();
    crate::site::write(&elsewhere.path("data/circuitmind.sqlite"), backup);
    assert_eq!(elsewhere.serve(&[]).stranger.acting_as(&player).credits(), 150);
}

#[test]
fn a_file_that_is_no_database_is_named_and_left_alone() {
    let site = Site::sqlite();
    let file = site.path("data/circuitmind.sqlite");
    let text = "Notes that somebody saved here. ".repeat(100);
    crate::site::write(&file, &text);
    let error = site.run(&["--listen", "0"]).unwrap_err();
    assert!(error.contains("circuitmind.sqlite") && error.contains("not a database"), "{error}");
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}

#[test]
fn the_server_is_unhealthy_while_postgres_is_away_and_recovers_by_itself() {
    let mut site = Site::postgres();
    let server = site.serve(&[]);
    let player = server.stranger.sign_up_with_credits("Ada");
    assert_eq!(player.get("/health")["status"], "ok");
    site.postgres.as_mut().unwrap().stop();
    player.send("GET /health", "").assert_refused(503, "database");
    site.postgres.as_mut().unwrap().start_again();
    // A connection that was in use a moment ago is not tried first.
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(player.get("/health")["status"], "ok");
    assert_eq!(player.command(json!({ "unlock": "trued-barrel" })).json(200)["credits"], 110);
}

#[test]
fn a_page_on_any_site_may_use_the_api_and_read_its_refusals_but_not_the_metrics() {
    let site = Site::sqlite();
    let server = site.serve(&[]);
    let from_a_page = |route, method| {
        let headers =
            [("origin", "https://games.example"), ("access-control-request-method", method)];
        server.stranger.try_send(route, &headers, "").unwrap()
    };
    let question = from_a_page("OPTIONS /v1/commands", "POST");
    assert_eq!(question.status, 204);
    let allowed = &question.headers["access-control-allow-headers"];
    assert_eq!(allowed, "authorization, content-type, idempotency-key");
    let refusal = from_a_page("GET /v1/career", "GET");
    assert_eq!(refusal.status, 401);
    assert_eq!(refusal.headers["access-control-allow-origin"], "*");
    assert_eq!(refusal.headers["access-control-expose-headers"], "circuitmind-api");
    assert!(
        !from_a_page("GET /metrics", "GET").headers.contains_key("access-control-allow-origin")
    );
}
