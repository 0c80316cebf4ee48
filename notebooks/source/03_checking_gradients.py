# %% [markdown] tags=["goals"]
r"""
# 03 · Checking gradients

**How do you know that a gradient is right?** A wrong one raises no error. Descent runs, the
numbers change, and often they even improve. The defence is to compare your formula with a slope
measured from the function itself. But the two never agree exactly, so you must know how close is
close enough. We will see that the size of the gap, alone, tells you nothing.

This lesson takes about 35 minutes. By its end you can

- name the two errors in a measured slope, and choose $h$ to balance them;
- measure the gradient of a function of several variables;
- write a check that catches real bugs, in any units.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## A bug that raises no error

Here is the central difference as people often type it, straight from the page. We descend with it
on the quartic, from 5, exactly as in lesson 01.

**Predict.** Read the second line as Python would. What will the run do?
"""


# %%
def hasty_slope(x, h=0.001):
    return (lab.quartic(x + h) - lab.quartic(x - h)) / 2 * h


print(f"slope at 5: {hasty_slope(5):.6f}, but it should be {lab.quartic_gradient(5):.0f}")
print(f"x after 500 steps: {lab.descend(hasty_slope, 5, 0.001, 500).final:.6f}")

# %% [markdown]
r"""
Python reads `/ 2 * h` from left to right: divide by 2, then *multiply* by $h$. The slope comes out
multiplied by $h^2$, a millionth. Its sign is right, so $f$ falls at every step, and the
steps are so tiny that the run seems to have settled. You could easily blame the learning rate.
One comparison, at one point, gave the bug away.

## How good is a measured slope?

To use measured slopes as a referee, we need to know their own error. Lesson 01 replaced the curve by
its tangent. **Taylor's theorem** improves on that, with one correction for each higher derivative:

$$f(x \pm h) = f(x) \pm h f'(x) + \frac{h^2}{2} f''(x) \pm \frac{h^3}{6} f'''(x) + \dots$$

The obvious estimate, the **one-sided difference**, looks only to the right. Take away $f(x)$ and
divide by $h$:

$$\frac{f(x+h) - f(x)}{h} = f'(x) + \frac{h}{2} f''(x) + \dots$$

The central difference subtracts one side from the other. The $f''$ terms have the same sign on both
sides, so they cancel:

$$\frac{f(x+h) - f(x-h)}{2h} = f'(x) + \frac{h^2}{6} f'''(x) + \dots$$

What is left over after $f'(x)$ is called the **truncation error**.

### Exercise: a tenth of the step

You divide $h$ by 10. How many times smaller does the central difference's truncation error become?
"""


# %% tags=["exercise"]
def tenth_of_h():
    # BEGIN SOLUTION
    # The error is proportional to h², and (h / 10)² = h² / 100.
    return 100
    # END SOLUTION


lab.check(tenth_of_h)

# %% [markdown] tags=["hints"]
r"""
Look at the first term after $f'(x)$ in the last formula.

Which power of $h$ does it hold? Put $h/10$ in the place of $h$.
"""

# %% [markdown]
r"""
**Predict.** By these formulas, a smaller $h$ is always better. So how good will the slope at 5 be
with $h = 10^{-14}$?
"""

# %%
f, h = lab.quartic, np.logspace(-15, 0, 151)
one_sided = abs((f(5 + h) - f(5)) / h - 144)
central = abs((f(5 + h) - f(5 - h)) / (2 * h) - 144)
for i in [130, 120, 110]:
    print(f"h = {h[i]:<7.4g} one-sided error {one_sided[i]:<7.2g} central error {central[i]:.2g}")

# %%
ax = lab.axes()
ax.loglog(h, one_sided, "--", label="one-sided")
ax.loglog(h, central, label="central")
ax.set(xlabel="h", ylabel="error in the slope at x = 5", ylim=(1e-11, 1e3))
ax.legend()
lab.show(
    ax,
    "A smaller h helps, until rounding takes over",
    "Error against h on log axes makes a V. The right arms are smooth, and steeper for the central difference. The left arm is ragged.",
)

# %% [markdown]
r"""
Follow the curves from right to left. At first they obey Taylor: each tenth of $h$ gains one digit
for the one-sided difference, and two for the central one. Then both turn round.

A computer keeps about 16 significant digits, so each value of $f$ is off by roughly
$\varepsilon |f|$, where $\varepsilon \approx 10^{-16}$. When $h$ is tiny the two heights share nearly
all of their digits. Subtracting them leaves little but that **rounding error**, and dividing by $h$
magnifies it. So the central difference has two errors, which pull in opposite directions:

$$\text{error} \approx \frac{h^2}{6}\,|f'''| + \frac{\varepsilon\,|f|}{h}.$$

If $x$, $f$ and its derivatives are all of ordinary size, the two balance when $h^2 \approx \varepsilon/h$,
that is, at $h \approx \varepsilon^{1/3} \approx 10^{-5}$. That is where the V has its point. Expect about
ten correct digits at best, and fewer when $f$ is large compared with its slope.

## More than one variable

Real models have many settings, so from now on $x$ may be a vector. Hold every coordinate fixed
but one, and you have a function of one variable again. Its slope is a **partial derivative**,
written $\partial f / \partial x_j$. The **gradient** $\nabla f$ is the vector of all of them. It points
straight uphill, and descent is the same rule as before: $x \leftarrow x - \eta \nabla f(x)$.

### Exercise: measure a gradient

`f` takes a NumPy vector and returns a number. Return the vector of its central differences at `x`,
one for each coordinate. Leave `x` as you found it, and beware: it may be an array of integers.
"""


# %% tags=["exercise"]
def partials(f, x, h):
    # BEGIN SOLUTION
    # Row j of this matrix moves coordinate j by h, and no other.
    nudges = h * np.eye(len(x))
    return np.array([(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges])
    # END SOLUTION


lab.check(partials)

# %% [markdown] tags=["hints"]
r"""
For each coordinate, make a vector of zeros with `h` in that one place. Add it to `x`, and subtract it.

`np.zeros_like(x)` and `x.copy()` hold integers if `x` does, and would round your nudge away.
`np.zeros(len(x))` holds floats.
"""

# %% [markdown]
r"""
The library's version is `lab.numerical_gradient`.

## A gap of 0.17

Let us check a real gradient: that of the house-price model which you will build in lesson 04. For
now, treat it as a sealed box. It takes three numbers, and returns a cost in *squared dollars*.
"""

# %%
houses = lab.load_houses()
features = houses[["area", "bedrooms"]]
X = lab.with_ones((features - features.mean()) / features.std(ddof=0))


def house_cost(theta):
    return lab.cost(theta, X, houses["price"])


# %%
theta = np.array([0.5, -0.14, 0.65])
derived = lab.cost_gradient(theta, X, houses["price"])
measured = lab.numerical_gradient(house_cost, theta, h=1e-4)
print(f"cost: {house_cost(theta):.2g}")
print("derived gradient: ", derived.round(-2))
print("measured gradient:", measured.round(-2))

# %% [markdown]
r"""
To the nearest hundred they agree. For a finer comparison we take the **gap**, $\lVert a - b \rVert$, where
$\lVert v \rVert = \sqrt{v_1^2 + v_2^2 + \dots}$ is the length of a vector.

**Predict.** Suppose that the gap comes out as 0.17. On the quartic, the two slopes agreed to many
decimal places. Is this gradient wrong?

Here is a clue. Shuffling the houses changes nothing in the mathematics, only the order in which the
computer adds things up. We measure the gap for 300 different orders.
"""


# %%
def gap_for(rows):
    shuffled = X[rows], houses["price"].to_numpy()[rows]
    measured = lab.numerical_gradient(lambda t: lab.cost(t, *shuffled), theta, h=1e-4)
    return np.linalg.norm(derived - measured)


rng = np.random.default_rng(0)
gaps = [gap_for(rng.permutation(len(X))) for _ in range(300)]
print(f"The gap is typically of the order of {10 ** np.log10(np.median(gaps)).round():g}.")

# %%
ax = lab.axes(height=2.8)
ax.hist(gaps, bins=np.arange(0, 0.4, 0.02))
ax.axvline(0.17, color="black", ls="--")
ax.set(xlabel="gap between derived and measured", ylabel="orders of the rows")
lab.show(
    ax,
    "The same gradient gives a different gap when the rows are shuffled",
    "A histogram of the gap for 300 orders of the rows. It spreads over a few tenths, and a dashed line marks 0.17.",
)

# %% [markdown]
r"""
A mistake in a formula would not care about the order, so this looks like rounding. Work out what
rounding alone would do. The cost is about $6.6 \times 10^{10}$, and the computer's *floating-point*
numbers, with their 16 digits, are spaced some way apart at that size. The difference of two costs must be a whole number
of those spaces.
"""

# %%
spacing = np.spacing(house_cost(theta))
print(f"Neighbouring floats near the cost are {spacing:.2g} apart.")
print(f"So a measured slope moves in jumps of {spacing / (2 * 1e-4):.3f}.")

# %% [markdown]
r"""
Our ruler is marked in units of 0.038, and a gap of 0.17 is four or five marks. The measurement
could hardly have done better. We can test this explanation, too. A bug in the formula would leave
the same gap whatever $h$ is, whereas rounding error falls like $1/h$.
"""

# %%
h = np.logspace(-8, 1, 37)
gaps = [np.linalg.norm(derived - lab.numerical_gradient(house_cost, theta, step)) for step in h]

# %%
ax = lab.axes()
ax.loglog(h, gaps, "o", label="gap")
ax.loglog(h, spacing / (2 * h), label="one jump of rounding")
ax.set(xlabel="h", ylabel="gap between derived and measured")
ax.legend()
lab.show(
    ax,
    "The gap falls like 1/h, so it is rounding and not a bug",
    "The gap against h on log axes. The dots follow the straight line that rounding predicts, over nine powers of ten.",
)

# %% [markdown]
r"""
There is no right arm to this V, because this cost is a quadratic: $f''' = 0$, and the central
difference has no truncation error at all.

## Relative error

The deeper trouble is that a gap has units. Measure the prices in thousands of dollars and the same
code gives a far smaller one. No fixed threshold can be right for both. So compare the gap with the
size of the gradients themselves:

$$\text{relative error} = \frac{\lVert a - b \rVert}{\max(\lVert a \rVert, \lVert b \rVert)}.$$

This has no units. It is 0 for perfect agreement and 2 for exactly opposite vectors. Our gradient is
about 360,000 long, so a gap of 0.17 is a relative error of $5 \times 10^{-7}$: six digits agree.

### Exercise: an error without units

Return the relative error of two vectors. If both are zero they agree perfectly, so return 0.
"""


# %% tags=["exercise"]
def relative_error(a, b):
    # BEGIN SOLUTION
    size = max(np.linalg.norm(a), np.linalg.norm(b))
    return np.linalg.norm(a - b) / size if size > 0 else 0.0
    # END SOLUTION


lab.check(relative_error)

# %% [markdown] tags=["hints"]
r"""
`np.linalg.norm(v)` is the length of a vector.

Subtract the vectors first, then take the length. Look at the denominator before you divide by it.
"""

# %% [markdown]
r"""
`lab.gradient_error(f, gradient, x)` measures the gradient and returns this number. As a rule of
thumb, below $10^{-5}$ is a pass and above $10^{-3}$ is a bug. In between, vary $h$ as we just did.

It works in the other direction too. Here is the quartic in very small units, with a gradient that
has the *wrong sign*:
"""

# %%
tiny, backwards = (lambda x: 3e-9 * lab.quartic(x)), (lambda x: -3e-9 * lab.quartic_gradient(x))
print(f"gap:            {abs(backwards(5.0) - lab.numerical_gradient(tiny, 5.0)):.1g}")
print(f"relative error: {lab.gradient_error(tiny, backwards, 5.0):.1f}")

# %% [markdown]
r"""
A gap of less than a millionth, from a gradient that is as wrong as it can be.

## Does the check catch bugs?

A check that you have never seen fail is not yet a check. So we plant some bugs. The function is
Rosenbrock's valley, `lab.valley`, which we will race through in lesson 08:

$$f(x, y) = (1 - x)^2 + 100\,(y - x^2)^2,$$

$$\frac{\partial f}{\partial x} = -2(1 - x) - 400\,x\,(y - x^2), \qquad \frac{\partial f}{\partial y} = 200\,(y - x^2).$$

One of these five candidates is right. The others have the slips that people really make.
"""

# %%
candidates = {
    "no bug": lambda x, y: [-2 * (1 - x) - 400 * x * (y - x**2), 200 * (y - x**2)],
    "a lost minus sign": lambda x, y: [2 * (1 - x) - 400 * x * (y - x**2), 200 * (y - x**2)],
    "no chain rule": lambda x, y: [-2 * (1 - x) - 200 * (y - x**2), 200 * (y - x**2)],
    "a lost factor of 2": lambda x, y: [-(1 - x) - 200 * x * (y - x**2), 100 * (y - x**2)],
    "a forgotten term": lambda x, y: [-400 * x * (y - x**2), 200 * (y - x**2)],
}

# %% [markdown]
r"""
**Predict.** We check each one at the convenient points $(1, 2)$ and $(0.5, 1)$. Will every bug be
caught at both?
"""


# %%
def error_at(point, formula):
    return lab.gradient_error(lab.valley, lambda p: np.array(formula(*p)), np.array(point))


def verdicts(point):
    return {name: "pass" if error_at(point, g) < 1e-5 else "FAIL" for name, g in candidates.items()}


pd.DataFrame({str(point): verdicts(point) for point in [(1.0, 2.0), (0.5, 1.0)]})

# %% [markdown]
r"""
Each point lets at least one bug through. At $x = 1$ the term $2(1 - x)$ is zero, so nothing done to it shows.
At $x = 0.5$ the factor $2x$ from the chain rule is 1, so leaving it out changes nothing. Convenient
numbers are exactly the ones that hide mistakes. Check at several *random* points instead, and take
the worst result.
"""

# %%
points = np.random.default_rng(0).normal(size=(5, 2))
worst = {name: max(error_at(point, g) for point in points) for name, g in candidates.items()}
print("Passed:", [name for name, error in worst.items() if error < 1e-5])

# %%
ax = lab.axes(height=2.8)
lab.plots.log_bars(ax, worst, limit=1e-5)
ax.set(xlabel="worst relative error at five random points")
lab.show(
    ax,
    "At random points, every planted bug fails by a wide margin",
    "Five bars on a log scale. The right gradient is far below the dashed pass mark, and all four bugs are far above it.",
)

# %% [markdown]
r"""
Two more places deserve care. At a minimum the true gradient is zero, so a relative error would
compare noise with noise. And at a corner, such as that of $|x|$ at 0, there is no slope to measure.
Random points avoid both.

### Challenge: check a million variables with two values of f

Measuring a whole gradient takes two values of $f$ for each coordinate. For a large model there is a
shortcut. Move a distance $h$ along a direction $u$ of length 1. Each $x_j$ changes by $h u_j$, so the
slope in that direction must be $\sum_j u_j\, \partial f / \partial x_j = \nabla f \cdot u$. If $u$ is random, a bug
will spoil that equation. One bad coordinate among very many shows only faintly, so try several directions.

Return the central difference of `f` at `x` along `direction`, which you must first scale to length 1.
"""


# %% tags=["exercise"]
def slope_along(f, x, direction, h):
    # BEGIN SOLUTION
    unit = direction / np.linalg.norm(direction)
    return (f(x + h * unit) - f(x - h * unit)) / (2 * h)
    # END SOLUTION


lab.check(slope_along)

# %% [markdown] tags=["hints"]
r"""
Divide `direction` by its length, into a new array.

The two points are `x` plus and minus `h` times that unit vector. The answer is one number.
"""

# %% [markdown]
r"""
## Your discussion

A friend says: "My cost goes down at every step, so my gradient must be right." Use one of this
lesson's bugs to show that this does not follow. Which bugs would change only the speed of descent,
and which would change where it ends?
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- A central difference has truncation error, which grows like $h^2$, and rounding error, which grows
  like $1/h$. For numbers of ordinary size, take $h$ near $10^{-5}$.
- A gap means nothing without a scale. Use the relative error.
- A bug's gap stays when $h$ changes. Rounding's gap does not.
- Check at several random points, and make sure that your check can fail.

**Next:** [04 · House prices](04_house_prices.ipynb), where we open the sealed box.
"""
