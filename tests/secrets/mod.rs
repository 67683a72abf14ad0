//! The secret finder. Every secret here is made up, and put together at run time so that no scanner flags this file.

use ebo_contracts::secrets::{MASK, find, holds_secret, mask, mask_json};
use serde_json::json;

const ALPHANUMERIC: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Fills each `{a40}` with letters and digits, `{h32}` with hexadecimal digits, `{C16}` with capitals, `{d9}` with digits.
fn drawn(form: &str, random: &mut fastrand::Rng) -> String {
    let mut parts = form.split('{');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (class, after) = part.split_once('}').unwrap();
        let alphabet = match &class[..1] {
            "a" => ALPHANUMERIC,
            "h" => "0123456789abcdef",
            "C" => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
            _ => "0123456789",
        };
        text.extend(
            (0..class[1..].parse().unwrap())
                .map(|_: usize| random.choice(alphabet.as_bytes()).copied().unwrap() as char),
        );
        text.push_str(after);
    }
    text
}

const TOKENS: &str = "ghp_{a36} github_pat_{a22}_{a59} glpat-{a20} glrt-{a20} AKIA{C16} ASIA{C16} ABSK{a110} \
    sk-ant-api03-{a93}AA sk-proj-{a74}T3BlbkFJ{a74} sk-{a48} sk-or-v1-{h64} sk_live_{a24} rk_test_{a24} whsec_{a32} \
    xoxb-{d12}-{d12}-{a24} xapp-1-{C11}-{d13}-{h64} AIza{a35} ya29.{a80} GOCSPX-{a28} hf_{a34} npm_{a36} \
    pypi-AgEIcHlwaS5vcmc{a60} SG.{a22}.{a43} SK{h32} key-{h32} {h32}-us12 dop_v1_{h64} dapi{h32} dp.pt.{a43} \
    hvs.{a90} {a14}.atlasv1.{a67} shpat_{h32} sq0atp-{a22} lin_api_{a40} ntn_{d11}{a35} PMAK-{h24}-{h34} pul-{h40} \
    glsa_{a32}_{h8} sntryu_{h64} NRAK-{C27} AGE-SECRET-KEY-1{C58} ATATT3{a186} AKCp{a69} abc8Q~{a34} {d10}:AA{a33} \
    eyJ{a30}.eyJ{a60}.{a43} hooks.slack.com/services/T{C9}/B{C9}/{a24} gsk_{a52} pplx-{a48} xai-{a80} dckr_pat_{a27} \
    pat{a14}.{h64} M{a25}.{a6}.{a38} rubygems_{h48} pscale_pw_{a43} LTAI{a20} sha256~{a43} tskey-auth-{a12}-{a32}";

#[test]
fn a_token_of_a_known_format_is_masked_wherever_it_stands() {
    let mut random = fastrand::Rng::with_seed(1);
    let places = [
        "@",
        "use @ now",
        "(@)",
        "\"@\"",
        "a=@&b=c",
        "é@é",
        "line\\n@\\nnext",
        "x%3D@",
        "\x1b[32m@\x1b[0m",
        "ok\x1b[1;31m@",
        "\\u001b[0;32m@\\u001b[0m",
        "It was @.",
    ];
    let mut missed = Vec::new();
    for form in TOKENS.split(' ') {
        for place in places {
            let text = place.replace('@', &drawn(form, &mut random));
            if mask(&text).text != place.replace('@', MASK) || !find(&text)[0].certain {
                missed.push(format!("{text} -> {}", mask(&text).text));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_colour_code_inside_a_token_does_not_hide_it() {
    let text = drawn("\x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K{a36} found", &mut fastrand::Rng::with_seed(2));
    assert_eq!(mask(&text).text, "\x1b[01;31m\x1b[K[SECRET] found");
}

fn check_masked(places: &[&str], values: &[String]) {
    let mut missed = Vec::new();
    for (place, value) in places.iter().flat_map(|place| values.iter().map(move |value| (place, value))) {
        let (text, expected) = (place.replace('§', value), place.replace('§', MASK));
        let escaped = |text: &str| json!({"output": text}).to_string();
        if mask(&text).text != expected || holds_secret(&expected) {
            missed.push(format!("{text} -> {}", mask(&text).text));
        } else if !text.contains('\n') && mask(&escaped(&text)).text != escaped(&expected) {
            missed.push(mask(&escaped(&text)).text.into_owned());
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn a_password_is_told_by_its_name_or_place() {
    let places = [
        "DB_PASSWORD=§",
        "export PGPASSWORD='§' && psql",
        "MYSQL_ROOT_PASSWORD: §",
        "SMTP_PASS=§ ./run",
        "password = \"§\"",
        "{\"client_secret\": \"§\", \"a\": 1}",
        "  password: §\n  user: me",
        "const dbPassword: string = '§';",
        "os.environ[\"DB_PASSWORD\"] = \"§\"",
        "Server=db;Password=§;User Id=sa",
        "<password>§</password>",
        "postgres://admin:§@db.example.com:5432/app",
        "redis://:§@cache",
        "mysql -u root -p§ app",
        "curl -s -u me:§ https://a.example",
        "docker login -u me -p § registry",
        "sshpass -p '§' ssh host",
        "tool --password § --verbose",
        "tool --password=§",
        "machine a.example login me password §",
        "CREATE USER me IDENTIFIED BY '§';",
        "ALTER ROLE me PASSWORD '§'",
        "- name: DB_PASSWORD\n  value: §",
        "<add key=\"DbPassword\" value=\"§\" />",
        "\x1b[33mSECRET_KEY\x1b[0m=§",
        ":password => '§'",
        "spring.datasource.password=§",
        "the password is §",
        "${DB_PASSWORD:-§}",
    ];
    check_masked(&places, &["hunter22", "Tr0ub4dor!3x", "p@55w0rd#2024"].map(str::to_owned));
    let settings = ["DB_PASSWORD=§", "password: §\n", "password = '§'", "https://me:§@a.example/", "a?password=§&b=c"];
    check_masked(&settings, &["swordfish".to_owned()]);
    check_masked(
        &["API_KEY=§", "x-api-key: §\n", "db_password: §\n"],
        &["plainword", "correctHorseBattery"].map(str::to_owned),
    );
    check_masked(&["DB_PASSWORD=§"], &["MY_SUPER_SECRET".to_owned()]);
    check_masked(&["\"token\": \"§\",", "?token=§&a=b"], &["hunter2hunter2".to_owned()]);
    check_masked(&["ENV API_TOKEN §"], &["abcd1234efgh".to_owned()]);
    check_masked(&["passphrase = \"§\""], &["correct horse battery staple".to_owned()]);
}

#[test]
fn a_key_with_no_format_is_told_by_its_name_or_place() {
    let places = [
        "AWS_SECRET_ACCESS_KEY=§",
        "aws_secret_access_key = §",
        "aws configure set aws_secret_access_key §",
        "x-api-key: §",
        "curl -H 'X-Api-Key: §' a",
        "Authorization: Basic §",
        "-H \"Authorization: Bearer §\"",
        "authorization: token §",
        "\"SessionToken\": \"§\"",
        "apiKey: '§',",
        "?access_token=§&a=b",
        "AccountName=a;AccountKey=§;",
        "token: §",
        "DATADOG=§",
        "//registry.example/:_authToken=§",
        "\"auth\": \"§\"",
        "Cookie: theme=dark; session=§",
        "setHeader(\"api-key\", \"§\")",
        "https://§@git.example/a.git",
        "vault --token § read",
        "client-key-data: §",
        "&X-Amz-Signature=§",
        "MAILGUN_KEY_2=§",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    check_masked(
        &places,
        &["{a40}", "{h32}", "{h8}-{h4}-{h4}-{h4}-{h12}", "{a22}=="].map(|form| drawn(form, &mut random)),
    );
}

#[test]
fn a_kubernetes_secret_is_masked_as_people_write_it_and_as_kubectl_prints_it() {
    let forms = [
        "kind: Secret\nmetadata:\n  name: a\ndata:\n  user: §\n---\ndata:\n  other: kept\n",
        "apiVersion: v1\ndata:\n  host: §\n  user: §\nkind: Secret\nmetadata:\n  name: a\n",
        "kind: ConfigMap\ndata:\n  mode: kept\napiVersion: v1\ndata:\n  user: §\nkind: Secret\n",
        "items:\n- apiVersion: v1\n  data:\n    user: §\n  kind: Secret\n- apiVersion: v1\n  data:\n    mode: kept\n",
        r#"{"apiVersion":"v1","data":{"host":"§","user":"§"},"kind":"Secret"}"#,
        "{\n    \"data\": {\n        \"user\": \"§\"\n    },\n    \"kind\": \"Secret\"\n}",
        r#"[{"data":{"mode":"kept"},"kind":"ConfigMap"},{"data":{"user":"§"},"kind":"Secret"}]"#,
    ];
    check_masked(&forms, &["YWRtaW4=".to_owned()]);
}

#[test]
fn a_private_key_is_masked_whole_and_lines_keep_their_numbers() {
    let mut random = fastrand::Rng::with_seed(4);
    let key = drawn(
        "-----BEGIN RSA PRIVATE KEY-----\n{a64}\n{a30}+{a33}\n{a10}==\n-----END RSA PRIVATE KEY-----",
        &mut random,
    );
    assert_eq!(mask(&format!("a\n{key}\nb")).text, "a\n[SECRET]\n\n\n\n\nb");
    assert_eq!(mask(&json!({"k": key}).to_string()).text, r#"{"k":"[SECRET]"}"#);
    assert_eq!(mask(&key.replace('\n', "\n  12→")).text, "[SECRET]\n\n\n\n");
    assert_eq!(mask(&format!("{} (cut)", &key[..90])).text, "[SECRET]\n (cut)");
    assert!(find(&key)[0].certain && !find(&key[..31])[0].certain);
}

#[test]
fn code_and_prose_about_secrets_are_left_alone() {
    let harmless = [
        "password = request.form[\"password\"]",
        "let token = self.next_token();",
        "password: str",
        "fn new(secret: &[u8], password: &str) -> Self {",
        "master_secret: [0u8; 48],",
        "password: userPassword",
        "credentials: 'include'",
        "secret: Option<String>,",
        "login(user=name, password=password)",
        "DB_PASSWORD=$DB_PASSWORD",
        "DB_PASSWORD=${DB_PASSWORD}",
        "API_KEY=<your key>",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "API_KEY = os.environ.get(\"API_KEY\")",
        "\"password\": \"Password is required\"",
        "if password == other:",
        "PWD=/home/me/project",
        "\"input_tokens\": 1234567890123",
        "max_tokens=4096",
        "key = \"user-profile\"",
        "The password must have 12 characters.",
        "Basic authentication and Bearer tokens",
        "Authorization: Bearer $TOKEN",
        "https://registry.example:8080/@scope/package",
        "ssh://git@host/repository",
        "postgres://user:${PASSWORD}@db/app",
        "commit 4b1d09c54e12a084615bc3d04d9c54e12a084615",
        "npm_config_user_agent_and_other_long_settings",
        "task-sk-learn-model-selection-guide",
        "\"session_id\": \"3f2a9c1e-7b4d-4e8a-9c21-5d6f7a8b9c0d\"",
        "mysql -p database",
        "PASS: test_login2",
        "password: \"********\"",
        "apiKey: process.env.API_KEY,",
        "self.password = new_password",
        "--- PASS: TestToken (0.00s)",
        "public_key = \"a8F3kL92mXq7Zp1Rt5Vw\"",
        "tests/test_token.py::test_expiry_2 PASSED",
        "src/auth/token.rs:120:15",
        "secrets::mask(text)",
        "token = \"identifier\"",
        "patches/fix-the-parser-of-2024-and-2025-reports-in-the-second-reader-v2.patch",
        "",
    ];
    let masked: Vec<_> = harmless.iter().map(|text| mask(text)).filter(|masked| masked.count > 0).collect();
    assert!(masked.is_empty(), "{masked:#?}");
}

#[test]
fn in_json_a_member_or_an_option_names_its_value() {
    let token = drawn("ghp_{a36}", &mut fastrand::Rng::with_seed(5));
    let mut value = json!({
        "password": "swordfish", "argv": ["tool", "--password", "hunter2", "file"], "text": "a\nDB_PASSWORD=hunter2",
        "env": [{"name": "API_TOKEN", "value": "abc123456"}, {"name": "MODE", "value": "fast"}], token: 1,
    });
    assert_eq!(mask_json(&mut value), 5);
    let expected = json!({
        "password": MASK, "argv": ["tool", "--password", MASK, "file"], "text": "a\nDB_PASSWORD=[SECRET]",
        "env": [{"name": "API_TOKEN", "value": MASK}, {"name": "MODE", "value": "fast"}], MASK: 1,
    });
    assert_eq!((mask_json(&mut value), &value), (0, &expected));
}

#[test]
fn any_text_gives_ordered_ranges_on_character_boundaries() {
    let pieces = [
        "password",
        "API_KEY",
        "=",
        ":",
        " ",
        "\"",
        "\\",
        "'",
        "\n",
        "é",
        "🔑",
        "://",
        "@",
        "a1B2c3D4e5",
        "ghp_",
        "eyJ",
        ".",
        "-----BEGIN ",
        "PRIVATE KEY-----",
        "-----END ",
        "\x1b[",
        "0m",
        "curl ",
        "-u",
        "Cookie",
        "Bearer ",
        "%3",
        "\\u00",
        "value",
        ",",
        ";",
        "<",
        ">",
        "/",
        "kind: Secret\ndata:\n ",
        "\nkind: Secret",
        "data\":{",
        "},\"kind\":\"Secret\"",
        "-p",
        "mysql ",
        "b",
        "12345678",
        "Q~",
    ];
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..30_000 {
        let text: String = (0..random.usize(1..14)).map(|_| random.choice(pieces).unwrap()).collect();
        let found = find(&text);
        assert!(
            found.iter().all(|secret| text.get(secret.range.clone()).is_some_and(|part| !part.is_empty())),
            "{text:?}"
        );
        assert!(found.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start), "{text:?}");
        assert_eq!(mask(&text).text.matches('\n').count(), text.matches('\n').count(), "{text:?}");
    }
}
