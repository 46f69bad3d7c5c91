//! Joining, leaving and moving, and the file that holds the token.

use super::*;

#[test]
fn the_settings_join_and_leave_and_the_local_career_stays_apart() {
    let backend = Backend::start();
    let [data] = folders();
    <Store>::open(data.path()).edit(|save| save.career.earn(999));
    let mut player = Player::launched(data.path());
    player.open_server_settings();
    player.click("JOIN");
    player.assert_page_reads("Write an address such as");
    player.fill_in("Address", &backend.url);
    player.fill_in("Your name", "Ada");
    player.click("JOIN");
    player.sync();
    assert_eq!(player.online().connection(), Connection::Connected);
    assert_eq!(player.online().name().unwrap().as_str(), "Ada");
    assert_eq!((player.career().credits, player.online().seeds()), (0, 5));
    assert_eq!(player.game.store.settings().server, Some(backend.url.clone()));

    player.settle();
    player.click("LEAVE THE SERVER");
    let requests = backend.requests("");
    player.ask(Request::Title);
    player.ask(Request::Workshop(Tab::Shop));
    player.settle();
    assert_eq!((player.career().credits, backend.requests("")), (999, requests));
    assert_eq!(player.game.store.settings().server, None);
}

#[test]
fn damage_to_both_of_an_accounts_files_costs_only_the_damaged_values() {
    let backend = Backend::start();
    let [data] = folders();
    drop(Player::joined_with_credits(&backend, data.path()));
    for name in ["account.json", "account.backup.json"] {
        let file = account_folder(&backend, data.path()).join(name);
        let text = std::fs::read_to_string(&file).unwrap();
        let text = text.replace("\"wares\"", "\"goods\"");
        std::fs::write(file, text.replace("\"outbox\": []", "\"outbox\": [{\"dance\": 1}]"))
            .unwrap();
    }
    assert_eq!(Player::joined(&backend, data.path()).career().credits, 150);
    assert_eq!(backend.requests("POST /v1/accounts"), 1);
}

#[test]
fn a_new_token_is_not_sent_until_it_is_on_the_disk() {
    let backend = Backend::start();
    let [data] = folders();
    let obstacle = account_folder(&backend, data.path()).join("account.draft");
    std::fs::create_dir_all(&obstacle).unwrap();
    let mut player = Player::launched(data.path());
    player.begin_joining(&backend, data.path());
    player.until(|_| backend.requests("GET /v1/catalogue") > 0);
    player.until(|game| game.online.as_ref().unwrap().saving_trouble().is_some());
    player.wait(30);
    assert_eq!(backend.requests("POST"), 0);
    std::fs::remove_dir(obstacle).unwrap();
    player.sync();
    assert_eq!(player.online().seeds(), 5);
}

#[test]
fn an_account_moves_to_another_computer_by_its_code() {
    let backend = Backend::start();
    let [here, there] = folders();
    let mut old = Player::joined_with_credits(&backend, here.path());
    old.open_server_settings();
    old.keys(&[Key::Enter]);
    old.sync();
    let code = old.online().move_code().unwrap().code.clone();
    old.assert_page_reads(&code);

    let mut new = Player::launched(there.path());
    new.open_server_settings();
    new.fill_in("Address", &backend.url);
    new.fill_in("Move code", &code.to_lowercase());
    new.click("JOIN");
    new.sync();
    assert_eq!(new.career().credits, 150);
    old.online().ask_again();
    old.sync();
    assert_eq!(old.online().connection(), Connection::SignedOut);
}
