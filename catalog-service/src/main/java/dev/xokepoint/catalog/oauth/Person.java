package dev.xokepoint.catalog.oauth;

import java.util.List;

/// Whom a token acts for. `subject` and each of `groups` is `connection/id`.
///
/// @param issuer the connection's when it vouched for them
/// @param name what a page calls them
record Person(String subject, List<String> groups, String issuer, String name) {
    String connection() {
        return subject.substring(0, subject.indexOf('/'));
    }
}
