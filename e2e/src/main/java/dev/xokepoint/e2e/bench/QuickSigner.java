package dev.xokepoint.e2e.bench;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.util.Base64URL;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// Signs RS256 tokens several times as fast as the JDK can, with a key of eight primes (RFC 8017, 3.2).
/// Such a key is too weak for real use, but to a verifier it is like any other of 2,048 bits.
final class QuickSigner {
    private static final int BITS = 2048;
    private static final int PRIMES = 8;
    private static final BigInteger EXPONENT = RSAKeyGenParameterSpec.F4;
    private static final String HEADER =
            Base64URL.encode("{\"alg\":\"RS256\",\"typ\":\"at+jwt\",\"kid\":\"quick\"}") + ".";

    /// PKCS #1 v1.5 for SHA-256, with zeros in the digest's place.
    private static final BigInteger PADDING = new BigInteger(
            "01" + "ff".repeat(202) + "00" + "3031300d060960864801650304020105000420" + "00".repeat(32), 16);

    /// `weight` is 1 modulo this prime, and 0 modulo the others.
    private record Factor(BigInteger prime, BigInteger exponent, BigInteger weight) {}

    private final BigInteger modulus;
    private final List<Factor> factors;

    QuickSigner() {
        var random = new SecureRandom();
        List<BigInteger> primes = Stream.generate(() -> primes(random))
                .filter(some -> product(some).bitLength() == BITS)
                .findFirst()
                .orElseThrow();
        modulus = product(primes);
        factors = primes.stream().map(this::factor).toList();
    }

    private static List<BigInteger> primes(SecureRandom random) {
        return Stream.generate(() -> BigInteger.probablePrime(BITS / PRIMES, random))
                // Large ones, or their product would seldom have enough bits.
                .filter(prime -> prime.testBit(BITS / PRIMES - 2))
                .filter(prime -> !prime.mod(EXPONENT).equals(ONE))
                .limit(PRIMES)
                .toList();
    }

    private static BigInteger product(List<BigInteger> numbers) {
        return numbers.stream().reduce(ONE, BigInteger::multiply);
    }

    private Factor factor(BigInteger prime) {
        BigInteger others = modulus.divide(prime);
        return new Factor(prime, EXPONENT.modInverse(prime.subtract(ONE)), others.multiply(others.modInverse(prime)));
    }

    String publicKeys() {
        return new JWKSet(new RSAKey.Builder(Base64URL.encode(modulus), Base64URL.encode(EXPONENT))
                        .keyID("quick")
                        .build())
                .toString();
    }

    String sign(String claimsJson) {
        String signed = HEADER + Base64URL.encode(claimsJson);
        BigInteger message = PADDING.add(
                new BigInteger(1, Hashing.sha256().hashString(signed, UTF_8).asBytes()));
        BigInteger signature = factors.stream()
                .map(factor -> message.modPow(factor.exponent(), factor.prime()).multiply(factor.weight()))
                .reduce(ZERO, BigInteger::add)
                .mod(modulus);
        // The extra bit keeps leading zeros.
        byte[] bytes = signature.setBit(BITS).toByteArray();
        return signed + "." + Base64URL.encode(Arrays.copyOfRange(bytes, 1, bytes.length));
    }
}
