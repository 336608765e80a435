package dev.xokepoint.catalog.publish;

/// The last fence that was seen in OpenFGA, empty before the first, and the change whose snapshot it names.
///
/// @param changeSerial tells that change from one that had its number before the database was restored
record Position(String fence, long change, long changeSerial) {
    static final Position START = new Position("", 0, 0);
}
