import java.lang.annotation.*;
import java.util.*;
import java.util.function.*;

/** Uses every kind of constant, most instructions, and the attributes that javac writes. */
@Demo.Marked(name = "demo", sizes = {1, 2}, kind = ElementType.TYPE, type = int[].class, flag = true)
public sealed class Demo<T extends Comparable<T>> implements Runnable permits Demo.Child {
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE, ElementType.TYPE_USE, ElementType.PARAMETER})
  public @interface Marked {
    String name() default "";
    int[] sizes() default {};
    ElementType kind() default ElementType.FIELD;
    Class<?> type() default Object.class;
    boolean flag() default false;
  }

  protected static final class Child extends Demo<String> {}

  record Point(@Marked int x, List<String> names) {}

  public static final long LIMIT = 5_000_000_000L;
  protected volatile double share = 0.25;
  private final List<@Marked T> items = new ArrayList<>();

  @Deprecated
  public void run() {
    Supplier<String> greeting = () -> "nul\0 é " + items.size();
    Object any = (@Marked Object) greeting.get();
    Runnable later = new Runnable() { public void run() { share *= 1.5f; } };
    if (any instanceof String text && !text.isEmpty()) later.run();
  }

  static int pick(@Marked int key, String... names) throws java.io.IOException {
    int[][] grid = new int[3][4];
    long[] row = new long[key];
    switch (key) { case 1: key += 1000; break; case 2: return -300; case 3: key >>>= 2; }
    switch (key) { case -70000: return 70000; case 9: key--; }
    try {
      synchronized (names) { return Integer.parseInt(names[key]) + grid[1][2] + (int) (row[0] % LIMIT); }
    } catch (NumberFormatException | ArithmeticException e) {
      throw new java.io.IOException(e.getMessage() == null ? Demo.class.getName() : "bad");
    } finally {
      for (String name : names) System.out.println(Float.NaN + name.length() * 2.5f);
    }
  }
}
