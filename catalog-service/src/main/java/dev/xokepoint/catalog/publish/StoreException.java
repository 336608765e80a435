package dev.xokepoint.catalog.publish;

/// OpenFGA did not do what it was asked, or did not say so.
final class StoreException extends RuntimeException {
    private final String code;

    StoreException(String message, String code) {
        super(message, null, false, false);
        this.code = code;
    }

    /// OpenFGA's own error code. Empty if it gave none.
    String code() {
        return code;
    }
}
