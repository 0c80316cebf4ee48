# %% [markdown] tags=["goals"]
r"""
# 04 · House prices

**How does walking downhill become learning from data?** We have the prices of 47 houses, and want
the price of a house that is not among them. The idea that joins this to the last three lessons is
to make a landscape in which every *place* is a model, and the *height* is how wrong that model is.
Learning is then descent.

This lesson takes about 45 minutes. By its end you can

- scale features, and derive and code the cost and gradient of linear regression;
- train a model, and predict with it;
- test whether training has really finished, and say what the weights do and do not mean.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

np.set_printoptions(suppress=True)

# %% [markdown]
r"""
## Look first

The file `data2.txt` lists houses in Portland, Oregon: the living area in square feet, the number of
bedrooms, and the price in US dollars. Area and bedrooms are the **features**, which we will know
for a new house. Price is the **target**, which we will not.
"""

# %%
houses = lab.load_houses()
houses.head()

# %%
ax = lab.axes()
lab.plots.house_prices(ax, houses)
lab.show(
    ax,
    "Bigger houses cost more, and tend to have more bedrooms",
    "Price against area for 47 houses, marked by bedrooms. The points rise along a rough line.",
)

# %% [markdown]
r"""
## The model

The points lie near a line, so we try the simplest thing: a base price, plus so much for area, plus
so much for bedrooms.

$$\hat y = \theta_0 + \theta_1 x_1 + \theta_2 x_2.$$

This is **linear regression**. The numbers $\theta$ (theta) are its **weights**, and $\theta_0$ is also
called the **intercept**. Put the $m = 47$ houses in the rows of a matrix $X$, with a first column
of ones for $\theta_0$ to multiply. Then all of the predictions are one product, $\hat y = X\theta$.

## Put the features on one scale

Areas are in the thousands and bedrooms in single figures. A small change to the area's weight
moves the predictions enormously, and the same change to the other weight does almost nothing. The
landscape is then a sharp valley in one direction and nearly flat in another. By lesson 02, the sharp
direction forces a tiny rate, and at that rate the flat direction barely moves.

The cure is the **z-score**. Subtract each column's mean $\mu$, and divide by its standard deviation
$\sigma$, which we will call its spread:

$$z = \frac{x - \mu}{\sigma}, \qquad \sigma = \sqrt{\frac{1}{m}\sum_i (x_i - \mu)^2}.$$

A house with $z = 1$ is one spread larger than average. You will sometimes see this called "mean
normalisation", but that name properly means dividing by the range, which gives different weights.

The mean and the spread become part of the model. A new house must be scaled with the numbers from
the *training* houses, or the weights will be reading it in the wrong units.

### Exercise: scale new rows

Return `X_new` z-scored, column by column, with the mean and spread of `X_train`. Both are NumPy
arrays with no column of ones.
"""


# %% tags=["exercise"]
def standardize(X_train, X_new):
    # BEGIN SOLUTION
    # axis=0 works down the rows, and gives one number for each column.
    return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)
    # END SOLUTION


lab.check(standardize)

# %% [markdown] tags=["hints"]
r"""
You need one mean and one spread for each column. Look at the `axis` argument of `mean` and `std`.

`X_new` appears only once in the answer. NumPy's `std` divides by $m$, as we want; that of pandas
divides by $m - 1$.
"""

# %%
raw, y = houses[["area", "bedrooms"]].to_numpy(), houses["price"].to_numpy()
mean, spread = raw.mean(axis=0), raw.std(axis=0)
X = np.column_stack([np.ones(len(raw)), (raw - mean) / spread])
print("mean:  ", mean.round(2))
print("spread:", spread.round(2))
print(X[:3].round(3))

# %% [markdown]
r"""
## The cost

For each house, the **residual** $r_i = \hat y_i - y_i$ is the prediction minus the truth. To get one
height from 47 residuals, square them, so that errors of opposite sign cannot cancel, and take the
mean. That is the **mean squared error**, or MSE. Our **cost**, also called the **loss**, is half of it:

$$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} r_i^2, \qquad r = X\theta - y.$$

The half does not move the minimum. It is there to cancel a 2 when we differentiate.

### Exercise: how wrong is a model?

Return $J(\theta)$ as one number. `X` already has its column of ones, and `theta` and `y` are flat
vectors.
"""


# %% tags=["exercise"]
def cost(theta, X, y):
    # BEGIN SOLUTION
    residuals = X @ theta - y
    return np.mean(residuals**2) / 2
    # END SOLUTION


lab.check(cost)

# %% [markdown] tags=["hints"]
r"""
`X @ theta` gives every prediction at once.

Square each residual before you average. A power is `**` in Python, and `1 / 2 * m` is not $1/(2m)$.
"""

# %% [markdown]
r"""
## Its gradient

Nudge one weight, $\theta_j$. House $i$'s prediction, and so its residual, changes at the rate $X_{ij}$.
By the chain rule, $r_i^2$ changes at the rate $2 r_i X_{ij}$. Add up over the houses, and the 2 cancels:

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m} r_i X_{ij}.$$

Read it aloud: *the average of the error times the feature*. If the model overprices the large
houses and underprices the small ones, this is positive for area, and descent lowers the area's
weight. It is just what you would do by hand.

The sum is column $j$ of $X$ dotted with $r$. So all three partial derivatives together are

$$\nabla J(\theta) = \frac{1}{m} X^\top (X\theta - y).$$

### Exercise: which way is uphill?

Return the gradient, a vector with one entry for each weight.
"""


# %% tags=["exercise"]
def gradient(theta, X, y):
    # BEGIN SOLUTION
    residuals = X @ theta - y
    return X.T @ residuals / len(y)
    # END SOLUTION


lab.check(gradient)

# %% [markdown] tags=["hints"]
r"""
Start from the same residuals as in `cost`: prediction minus truth.

Follow the shapes. `X.T` has a row for each weight and a column for each house. Divide by the number
of houses.
"""

# %% [markdown]
r"""
Here are the two formulas for our houses. Before we trust the gradient, we check it as in lesson
03, at random weights of a realistic size.
"""


# %%
def J(theta):
    return np.mean((X @ theta - y) ** 2) / 2


def grad_J(theta):
    return X.T @ (X @ theta - y) / len(y)


trials = np.random.default_rng(0).normal(scale=100_000, size=(5, 3))
print("Passes:", all(lab.gradient_error(J, grad_J, theta) < 1e-5 for theta in trials))

# %% [markdown]
r"""
## Train

Nothing new is needed. This is the loop that walked down the quartic, with a vector in the place of
a number: 1500 steps at rate 0.01, starting from weights of zero.

**Predict.** A house of average area, with the average number of bedrooms, has $z$-scores of zero.
So roughly what must $\theta_0$ come to?
"""

# %%
run = lab.descend(grad_J, start=np.zeros(3), rate=0.01, steps=1500)
theta = run.final
print("θ =", theta.round(3))
print(f"cost = {J(theta):.2f}")
print(f"mean price = {y.mean():.3f}")

# %%
costs = np.array([J(point) for point in run.path])

# %%
ax = lab.axes(height=3.2)
ax.plot(costs / 1e9)
ax.set(xlabel="step", ylabel="cost J (billions of $²)", ylim=(0, None))
lab.show(
    ax,
    "The cost falls steeply, and looks flat after about 300 steps",
    "The cost by step drops to a thirtieth of its starting height, then runs level.",
)

# %% [markdown]
r"""
The intercept has all but reached the mean price. The cost levels off well above zero, because no
plane passes through all 47 houses.

With two features, the model is a plane. To draw it as a line, we cut the plane at the mean number
of bedrooms.
"""


# %%
def predict(rows):
    return lab.with_ones((np.array(rows) - mean) / spread) @ theta


# %%
left, right = lab.axes(2, height=4)
lab.plots.fitted_line(left, houses, predict)
lab.plots.fitted_plane(right, houses, predict)
lab.show(
    left,
    "The fitted plane climbs with area, and hardly tilts with bedrooms",
    "Left: the houses and the model's line at the mean number of bedrooms. Right: the whole plane, with a stalk to each house.",
)

# %% [markdown]
r"""
Now we can price houses that the model has never seen. Note that `predict` scales them with the
training `mean` and `spread`.
"""

# %%
new_houses = [(1650, 3), (2500, 4), (1200, 2)]
for (area, bedrooms), price in zip(new_houses, predict(new_houses), strict=True):
    print(f"{area} sq ft, {bedrooms} bedrooms: {price:.2f} dollars")

# %% [markdown]
r"""
## Had it finished?

The cost curve has been flat for over a thousand steps. For this model we can find out for certain,
because the minimum has a formula. Set the gradient to zero, and you have three linear equations in
three unknowns, the **normal equations**:

$$X^\top X\, \theta = X^\top y.$$

Their solution is the **least-squares** fit. The cost is a single bowl, with no second valley to be
trapped in, so this is the point that descent is heading for.

**Predict.** To how many digits will our weights agree with it?
"""

# %%
best = np.linalg.solve(X.T @ X, X.T @ y)
pd.DataFrame(
    {"1500 steps": theta, "least squares": best, "off by (%)": 100 * abs(theta / best - 1)},
    index=["intercept", "area", "bedrooms"],
).round(2)

# %%
left, right = lab.axes(2, height=3.2)
left.semilogy(costs - J(best))
left.set(xlabel="step", ylabel="cost above the minimum ($²)")
right.plot(run.path[:, 2] / 1000, label="descent")
lab.plots.least_squares_level(right, best[2] / 1000)
right.set(xlabel="step", ylabel="bedroom weight θ₂ ($1000)")
right.legend()
lab.show(
    left,
    "The run was still going when we stopped it",
    "Left: on a log scale, the cost above the minimum is still falling at step 1500. Right: the bedroom weight rises, turns, and changes sign.",
)

# %% [markdown]
r"""
The bedroom weight is 1.2% off. At step 300, where the cost already looked flat, it had the *wrong
sign*. A cost curve is a poor judge of convergence, for two reasons. Its scale is set by the huge
errors at the start. And near the bottom of a bowl the cost depends on the *square* of the distance,
so the weights can be wrong in the third digit while the cost is wrong only in the sixth.

The `Run` could have told us. A bolder rate finishes the job in a small part of the steps.
"""

# %%
print(run)
print(lab.descend(grad_J, np.zeros(3), rate=1.0, steps=50))

# %% [markdown]
r"""
Why descend at all, if there is a formula? Because almost no other model has one. Linear regression
is the place to learn descent precisely because we can mark its work.

## Explore

These are three views of one run. On the left is the bowl, seen from above and cut at the best
$\theta_0$; each ring joins weights of equal cost. Predict each of these, then try it.

1. Press ▶. Does the path head straight for the minimum?
2. Set the number of steps to 10, and find the rate that gets closest in those few steps.
3. Go back to 100 steps, and raise the rate until the run diverges.
"""

# %%
lab.explore_houses()

# %% [markdown]
r"""
The path sets off at right angles to the rings, which is not the way to the centre. At first both
weights rise, because both features go with price. Only later does area take over the credit from
bedrooms. Rates near 1 are the quickest, and above 1.28 the run diverges. Lesson 07 derives both
numbers.

Once your own `gradient` passes its check, the next cell trains the model with it.
"""

# %%
if lab.check(gradient):
    own = lab.descend(lambda theta: np.ravel(gradient(theta, X, y)), np.zeros(3), 0.01, 1500)
    print("Your gradient gives θ =", own.final.round(3))
    display(lab.explore_houses(gradient))

# %% [markdown]
r"""
## What do the weights mean?

Each weight is in dollars per *spread* of its feature. Divide by the spread to get everyday units.
"""

# %%
per_square_foot, per_bedroom = best[1:] / spread
print(f"{per_square_foot:.2f} dollars per square foot, {per_bedroom:.0f} dollars per bedroom")

# %% [markdown]
r"""
A bedroom *lowers* the price? Be careful with what the weight says. It compares houses of the
**same area**, so one more bedroom means smaller rooms, not a bigger house.

### Exercise: how sure is that minus sign?

Imagine fitting the model to many other samples of 47 Portland houses. The bedroom weight would be

- **A**: large and positive in nearly all of them, since houses with more bedrooms cost more
- **B**: small beside the area's weight, and sometimes positive, sometimes negative
- **C**: exactly zero
- **D**: always negative, and as large as the area's weight
"""


# %% tags=["exercise"]
def bedroom_weight():
    # BEGIN SOLUTION
    # Area already says most of what bedrooms could, and 47 houses cannot pin down the rest.
    return "B"
    # END SOLUTION


lab.check(bedroom_weight)

# %% [markdown] tags=["hints"]
r"""
In the first figure, look at houses of about the same area. Do those with more bedrooms lie clearly
higher or lower?

Compare the size of the bedroom weight with how far the houses scatter around the line.
"""

# %% [markdown]
r"""
We have no other samples, but we can imitate them. Draw 47 houses from our own 47, allowing repeats,
refit, and do that 2000 times. This is called the **bootstrap**.
"""

# %%
samples = np.random.default_rng(0).integers(len(y), size=(2000, len(y)))
thetas = np.array([lab.least_squares(X[rows], y[rows]) for rows in samples])
refits, prices = thetas[:, 1:] / spread, thetas @ [1, *(new_houses[0] - mean) / spread]
print(f"area weight positive in {np.mean(refits[:, 0] > 0):.0%} of refits")
print(f"bedroom weight positive in {np.mean(refits[:, 1] > 0):.0%} of refits")
print(f"spread of the first new house's predicted price: {round(prices.std(), -2):.0f} dollars")

# %%
left, right = lab.axes(2, height=2.8, sharey=True)
for ax, weights in zip([left, right], refits.T, strict=True):
    ax.hist(weights, bins=40)
    ax.axvline(0, color="black", ls="--")
left.set(xlabel="dollars per square foot", ylabel="refits")
right.set(xlabel="dollars per bedroom")
lab.show(
    left,
    "The data are sure about area, and cannot tell the sign for bedrooms",
    "Histograms of 2000 refits. The area weight is always far above zero. The bedroom weight spreads across zero.",
)

# %% [markdown]
r"""
So there is no story to tell about the minus sign. These houses cannot distinguish that weight from
zero. Descent found it to many digits, but an exact answer for *this sample* is not the truth about
Portland.

## How good are the predictions?

Always end by looking at the residuals. A curve in them would mean that a plane is the wrong shape.
"""

# %%
typical_miss = np.sqrt(np.mean((X @ best - y) ** 2))
print(f"root mean squared error: {typical_miss:.0f} dollars")
print(f"the same for always guessing the mean price: {y.std():.0f} dollars")

# %%
ax = lab.axes(height=3.2)
lab.plots.residuals(ax, y / 1000, X @ best / 1000, unit="price ($1000)")
lab.show(
    ax,
    "The misses have no clear pattern, but they are large",
    "Residuals against predicted price scatter on both sides of zero, some by more than 100,000 dollars.",
)

# %% [markdown]
r"""
The model halves the error of a blind guess, and still misses by about 64,000 dollars. We printed
293098.47 for the first new house, but an honest report is "about 290,000, give or take 130,000",
which is two typical misses. Beside that, finishing the descent would have moved the price by 17
dollars. Even the typical miss is flattering, since we measured it on the houses that we trained on. The
next lesson puts that right.

### Challenge: a formula for an estate agent

An agent wants to use your model without hearing about $z$-scores. Given `theta`, fitted on z-scored
columns, and those columns' `mean` and `spread`, return the weights, intercept first, that make the
same predictions from the raw columns. We found the slopes above; the intercept changes too.
"""


# %% tags=["exercise"]
def in_original_units(theta, mean, spread):
    # BEGIN SOLUTION
    # θ(x − μ)/σ = (θ/σ)x − (θ/σ)μ, and the last part is a constant.
    slopes = theta[1:] / spread
    return np.array([theta[0] - slopes @ mean, *slopes])
    # END SOLUTION


lab.check(in_original_units)

# %% [markdown] tags=["hints"]
r"""
Write out $\theta_0 + \theta_1 (x_1 - \mu_1)/\sigma_1$, and collect the terms that have no $x_1$ in them.

The new intercept is the prediction for a house whose raw features are all zero.
"""

# %% [markdown]
r"""
## Your discussion

Our prediction for a new house has three sources of error: descent stopped early, 47 houses are
few, and area and bedrooms are not all that sets a price. Rank them, with numbers from this lesson.
What would you do to shrink the largest?
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Training is descent on a cost. For linear regression the gradient is $X^\top(X\theta - y)/m$: the
  average of error times feature.
- Scale the features, and scale new rows with the training mean and spread.
- A flat cost curve does not prove that the weights have converged.
- A weight compares rows that agree on the other features. It need not be a cause, and it has an
  uncertainty of its own.

**Next:** [05 · SGD against least squares](05_boston_sgd_vs_least_squares.ipynb), where each step looks at only one row.
"""
