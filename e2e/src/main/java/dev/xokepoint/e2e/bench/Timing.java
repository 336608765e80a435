package dev.xokepoint.e2e.bench;

import java.util.Arrays;

/// How long a step took, in milliseconds, over its repeats.
record Timing(double median, double slowest) {
    interface Step {
        void run(int repeat) throws Exception;
    }

    static Timing of(int repeats, Step step) throws Exception {
        double[] took = new double[repeats];
        for (int i = 0; i < repeats; i++) {
            long start = System.nanoTime();
            step.run(i);
            took[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(took);
        return new Timing(took[repeats / 2], took[repeats - 1]);
    }
}
