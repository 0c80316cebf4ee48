# %% [markdown] tags=["goals"]
r"""
# 01 · Descent on a quartic

**How do you find the bottom of a curve that you cannot see?** Picture yourself on a hillside in
thick fog. You cannot see the valley, but you can feel the slope under your feet. So you take a
step downhill, feel the slope again, and repeat. This lesson turns that plan into a program.

It takes about 35 minutes. By its end you can

- find a slope in two ways: by calculus, and from two values of the function;
- write gradient descent, and say why each step goes down;
- explain why the steps shrink although nothing tells them to.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## The landscape

Our hillside is a polynomial of degree four, a *quartic*:

$$f(x) = 3x^4 - 28x^3 + 84x^2 - 96x + 65.$$

Later, $x$ will be the settings of a model and $f$ will measure how wrong the model is. There may
then be millions of settings, and no way to draw the landscape. We start with one, so that we can
lift the fog whenever we like and see what the method really did.
"""


# %%
def f(x):
    return 3 * x**4 - 28 * x**3 + 84 * x**2 - 96 * x + 65


# %%
x = np.linspace(0, 5.5, 300)
ax = lab.axes()
ax.plot(x, f(x))
ax.set(xlabel="x", ylabel="f(x)")
lab.plots.landmarks(ax)
lab.show(
    ax,
    "The quartic has two valleys, and the right one is deeper",
    "The curve from x = 0 to 5.5: a shallow valley at 1, a low hill at 2 and a deep valley at 4.",
)

# %% [markdown]
r"""
The point $x = 1$ is lower than everything near it: a **local minimum**. The point $x = 4$ is the
lowest of all: the **global minimum**. In the fog the two feel exactly alike.

## The slope, by hand

Differentiate term by term. The result happens to factor:

$$f'(x) = 12x^3 - 84x^2 + 168x - 96 = 12(x-1)(x-2)(x-4).$$

So the ground is flat at 1, 2 and 4, and nowhere else. For a function of one variable,
**gradient** is just another word for this slope.
"""


# %%
def slope(x):
    return 12 * x**3 - 84 * x**2 + 168 * x - 96


for point in [1, 2, 4, 5]:
    print(f"f({point}) = {f(point):2}    f'({point}) = {slope(point)}")

# %% [markdown]
r"""
**Predict.** At $x = 5$ the slope is positive. Should you step left or right? And where the slope
is negative?
"""

# %%
ax = lab.axes()
lab.plots.quartic_curve(ax)
lab.plots.tangents(ax, [0.4, 3, 5])
lab.show(
    ax,
    "Downhill is always against the sign of the slope",
    "Tangents at three points. Arrows point right where the slope is negative, left where it is positive.",
)

# %% [markdown]
r"""
A positive slope means that $f$ rises to the right, so you go left. A negative slope sends you
right. Either way you move in the direction of $-f'(x)$.

## The slope, without calculus

Suppose that $f$ is a long program, and all you can do is run it. You can still feel the slope.
Measure the height a little way $h$ to each side, and divide the rise by the distance between the
two points, which is $2h$:

$$f'(x) \approx \frac{f(x+h) - f(x-h)}{2h}.$$

This is the **central difference**. It is the slope of a chord, and the chord turns parallel to
the tangent as $h$ shrinks.
"""

# %%
panels = lab.axes(2, height=3.2)
lab.plots.chord(panels[0], x=3, h=0.8)
lab.plots.chord(panels[1], x=3, h=0.2)
lab.show(
    panels,
    "A short chord has almost the slope of the tangent",
    "The tangent at x = 3 and a chord around it. They differ visibly for h = 0.8, and hardly at all for h = 0.2.",
)

# %% [markdown]
r"""
### Exercise: a slope from two heights

Return the central difference of any function `f` at `x`.
"""


# %% tags=["exercise"]
def derivative(f, x, h):
    # BEGIN SOLUTION
    # The brackets matter: without them Python divides by 2, then multiplies by h.
    return (f(x + h) - f(x - h)) / (2 * h)
    # END SOLUTION


lab.check(derivative)

# %% [markdown] tags=["hints"]
r"""
`f` is a function, so you can call it: `f(x + h)` is the height on the right.

Python works through `/` and `*` from left to right. How do you make it divide by all of $2h$?
"""

# %% [markdown]
r"""
Here are both slopes side by side, with $h = 0.001$.
"""


# %%
def measured_slope(x, h=0.001):
    return (f(x + h) - f(x - h)) / (2 * h)


x = np.array([0.1, 1, 3, 4, 5])
pd.DataFrame({"x": x, "by hand": slope(x), "central difference": measured_slope(x)}).round(6)

# %% [markdown]
r"""
They agree to four decimal places. Look at the row for $x = 4$, though. The true slope is zero,
and the estimate is 0.00002. Keep that in mind: it will leave a trace.

## The step

We know which way to go. How far? Gradient descent makes the simplest choice, a step in
proportion to the slope:

$$x_{k+1} = x_k - \eta\, f'(x_k).$$

The positive number $\eta$ (eta) is the **learning rate**, and you have to choose it.

Why should this go down? Close to $x$ the curve is nearly its tangent, so a small move $d$ changes
the height by about $f'(x)\,d$. Our move is $d = -\eta f'(x)$, which gives

$$f(x_{k+1}) \approx f(x_k) - \eta\, f'(x_k)^2.$$

A square is never negative. So the height falls, whatever the sign of the slope, *provided that the
step is short enough for the tangent to be trusted*. Lesson 02 is about that proviso.

### Exercise: one step in your head

Start at $x_0 = 5$, where the slope is 144, with $\eta = 0.001$. Return $x_1$ as a number.
"""


# %% tags=["exercise"]
def first_step():
    # BEGIN SOLUTION
    # The step is 0.001 × 144 = 0.144 long, and goes against the slope.
    return 4.856
    # END SOLUTION


lab.check(first_step)

# %% [markdown] tags=["hints"]
r"""
The length of the step is the rate times the slope.

The slope is positive, so the answer is a little less than 5.
"""

# %% [markdown]
r"""
### Exercise: the whole walk

Take `steps` steps from `start`, and return every point that you visited, the start included:
a list of `steps + 1` points. `gradient` is a function that gives the slope at a point.

In later lessons a point is a NumPy vector. The same code will serve, as long as each step makes a
*new* point and leaves the old one as it was.
"""


# %% tags=["exercise"]
def descend(gradient, start, rate, steps):
    # BEGIN SOLUTION
    path = [start]
    for _ in range(steps):
        x = path[-1]
        # This makes a new point; `x -= ...` would overwrite a vector that is already in the list.
        path.append(x - rate * gradient(x))
    return path
    # END SOLUTION


lab.check(descend)

# %% [markdown] tags=["hints"]
r"""
Begin with a list that holds only the start. Each pass of the loop adds one point to it.

Take the slope at the latest point, not at the start. Write `x = x - ...`, because `x -= ...`
changes an array in place.
"""

# %% [markdown]
r"""
## Five hundred steps

Here is the loop in plain sight: 500 steps from 5, at rate 0.001.

**Predict.** Where will it end? Will the dots be evenly spaced along the way?
"""

# %%
x, rate = 5.0, 0.001
path = [x]
for _ in range(500):
    x = x - rate * slope(x)
    path.append(x)

for step in [0, 1, 2, 10, 50, 100, 500]:
    print(f"step {step:3}:  x = {path[step]:.6f}   f(x) = {f(path[step]):9.6f}")

# %%
left, right = lab.axes(2)
lab.plots.path_on_curve(left, path)
right.semilogy(np.array(path[:301]) - 4)
right.set(xlabel="step", ylabel="distance from 4 (log scale)")
lab.show(
    left,
    "The steps shrink by themselves as the ground flattens",
    "Left: dots run down from x = 5 and crowd together at 4. Right: the distance from 4 falls along a straight line.",
)

# %% [markdown]
r"""
The rate never changed, yet the steps got shorter, because each is the rate *times the slope*. The
method strides down steep ground and brakes as it arrives.

The right panel shows how it brakes. A straight line on a log scale means that every step keeps
the same *fraction* of the distance that remains:
"""

# %%
print(f"Each step keeps {(path[201] - 4) / (path[200] - 4):.3f} of the distance.")

# %% [markdown]
r"""
So in exact arithmetic descent never quite arrives. It gains one more correct digit about every 31
steps, until the computer runs out of digits. In the next lesson you will derive the 0.928.

## Does the measured slope do as well?

From here on we use the course's copy of the loop, `lab.descend`. It takes the same arguments as
yours. It returns a `Run`, which holds the `.path` and the `.final` point and can say what happened.

**Predict.** If we descend with the central difference in place of the true slope, do we end at
the same point?
"""

# %%
exact = lab.descend(slope, start=5, rate=0.001, steps=500)
measured = lab.descend(measured_slope, start=5, rate=0.001, steps=500)
print(f"by hand:             {exact.final:.8f}")
print(f"central difference:  {measured.final:.8f}")
exact

# %% [markdown]
r"""
Both round to 4.000000, but they are not the same, and more steps would not close the gap. Descent
stops where *the slope that it is given* is zero. The central difference read 0.00002 at $x = 4$, so
its zero lies a hair to the left. Descent can be no more accurate than its gradient.

The central difference also needs two values of $f$ for each variable, at every step. With a
million variables that is ruinous. So in practice we descend with a derived gradient, and keep the
measured one for checking it, as lesson 03 shows.

## Explore

Predict each of these, then try it.

1. Press ▶ to watch the run step by step. About how many steps get you visibly to the bottom?
2. Raise the rate to 0.01, then to 0.02. Does $x$ still approach 4 from one side?
3. Go back to rate 0.001 and move the start leftwards. Where does the destination change?
4. Start at exactly 2.
"""

# %%
lab.explore_quartic()

# %% [markdown]
r"""
About 50 steps look finished. At rate 0.01 the first step overshoots to 3.56, and the rest approach
from the left. At 0.02 it lands at 2.12, almost on the hill, and only just rolls back the right way.

At a small rate, the hilltop at 2 divides the starts: everything to its left drains to 1, and
everything to its right drains to 4. On the hilltop itself the slope is zero, so descent stays
there for ever. A zero slope tells you that the ground is flat, not that you are at the bottom.

Once your own `descend` passes its check, the next cell gives you the same explorer with *your*
loop making the path.
"""

# %%
if lab.check(descend):
    display(lab.explore_quartic(descend))

# %% [markdown]
r"""
### Challenge: know when to stop

Five hundred was an arbitrary number. Write a descent that stops as soon as the size of the slope
is below `tolerance`, and return how many steps it took: 0 if the start is already that flat. A
bad rate could keep it going for ever, so give up and return `limit` after that many steps.
"""


# %% tags=["exercise"]
def steps_until_flat(gradient, start, rate, tolerance, limit):
    # BEGIN SOLUTION
    x = start
    for steps_taken in range(limit):
        # Without abs, every negative slope would count as flat.
        if abs(gradient(x)) < tolerance:
            return steps_taken
        x = x - rate * gradient(x)
    return limit
    # END SOLUTION


lab.check(steps_until_flat)

# %% [markdown] tags=["hints"]
r"""
Test the slope *before* each step, so that a flat start gives 0.

A slope of −50 is less than any tolerance, and it is not flat.
"""

# %% [markdown]
r"""
## Your discussion

The challenge stops when the slope is small. Describe a place on this curve where that rule would
stop far from any minimum. What else could you test, to tell the two cases apart?
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Gradient descent repeats $x \leftarrow x - \eta f'(x)$. A short enough step lowers $f$ by about
  $\eta f'(x)^2$.
- The central difference measures a slope from two heights. It is very close, but not exact.
- Near this minimum each step keeps a fixed fraction of the distance, so the steps shrink unaided.
- Descent finds flat ground. Which flat ground depends on where it starts.

**Next:** [02 · Learning rates](02_learning_rates.ipynb), where we get impatient and take bigger steps.
"""
