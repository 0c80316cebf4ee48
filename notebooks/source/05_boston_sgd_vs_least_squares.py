# %% [markdown] tags=["goals"]
r"""
# 05 · SGD against least squares

**Can you learn from one row at a time?** So far, every step has consulted every row of the data.
With millions of rows, that is a long wait for one small step. *Stochastic* gradient descent looks at
a single row, steps at once, and moves on. Each step is badly informed. We will see how close such
steps come to the exact answer.

This lesson takes about 45 minutes. By its end you can

- split and scale data so that a test score means something;
- write stochastic gradient descent, and say why it works and why it never quite settles;
- compare it fairly with scikit-learn's `LinearRegression`.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## Where the data comes from

In 1978 the economists David Harrison and Daniel Rubinfeld asked how much people will pay for clean
air. They gathered figures, mostly from the 1970 census, for 506 *tracts* around Boston. A row is
therefore a neighbourhood, not a house. The target, `MEDV`, is its median home value in thousands of
dollars.

Their table has a column that we leave out. `B` is a formula in the share of Black residents, built
on the authors' assumption about how racial segregation affects prices. It bakes that assumption into
the data, and the share cannot be recovered from it to test the assumption. A model that uses it
would price a neighbourhood by the race of the people who live there. For this reason scikit-learn
removed the data set in version 1.2.

Dropping one column does not make the rest neutral. `LSTAT`, the share of residents whom the authors
called "lower status", is a social judgement too, and other columns can stand in for race. We use this
table because it is small, much studied, and full of instructive faults. It is not fit for valuing
anybody's home.
"""

# %%
boston = lab.load_boston()
boston.head()

# %% [markdown]
r"""
| Column | Meaning | Column | Meaning |
|---|---|---|---|
| `CRIM` | crime rate | `AGE` | share of homes built before 1940 |
| `ZN` | share of land zoned for large lots | `DIS` | distance to centres of employment |
| `INDUS` | share of non-retail business land | `RAD` | access to highways |
| `CHAS` | 1 if on the Charles River | `TAX` | property tax rate |
| `NOX` | nitrogen oxides in the air | `PTRATIO` | pupils per teacher |
| `RM` | rooms per dwelling | `LSTAT` | share of "lower status" residents |

**Predict.** Which two columns will say the most about the value of a home?
"""

# %%
panels = lab.axes(4, rows=3, height=6.2, sharey=True)
lab.plots.features_against(panels, boston, "MEDV", lab.BOSTON_UNITS)
lab.show(
    panels,
    "RM and LSTAT follow the value most closely",
    "Median value against each of twelve features. It rises with RM and falls along a curve with LSTAT. A row of points lies along the top, at 50.",
)

# %% [markdown]
r"""
Two details will matter later. The trend in `LSTAT` is curved, and our model is not. And a row of
points lies at exactly 50, because higher values were recorded as 50.

## Set aside a test

Lesson 04 scored a model on the houses that it had learnt from, which is like setting an exam from
the worked examples. To learn how a model does on *new* rows, we hide some. It is fitted on the
**training** rows, and scored on the **test** rows.

We choose them at random. This file is ordered by town, so its last rows are not like its first.

### Exercise: split the rows

Return `(train_rows, test_rows)`: two arrays that share out the row numbers 0 to `n - 1`, with about
`test_fraction` of them in the test. `rng` is a NumPy random generator.
"""


# %% tags=["exercise"]
def split(n, test_fraction, rng):
    # BEGIN SOLUTION
    # Shuffle once and cut once, so that no row can land on both sides.
    rows = rng.permutation(n)
    test_size = round(n * test_fraction)
    return rows[test_size:], rows[:test_size]
    # END SOLUTION


lab.check(split)

# %% [markdown] tags=["hints"]
r"""
`rng.permutation(n)` gives the numbers 0 to `n - 1` in a random order.

Cut that one array in two. A slice needs a whole number, and the training rows are returned first.
"""

# %% [markdown]
r"""
We use scikit-learn's function for this, and keep 30% for the test. Its `random_state` is a **seed**:
a number that fixes the random choices, so that you get the same rows as we do. From here on, every choice is made from the training rows alone. (With
data of your own, split before you even plot it. Lesson 09 does.)

To keep the model small enough to read, we take the four features that are most strongly
**correlated** with the target. A correlation is +1 or −1 when the points lie on a rising or a falling
line, and 0 when no line helps at all.
"""

# %%
from sklearn.model_selection import train_test_split

train, test = train_test_split(boston, test_size=0.3, random_state=10)
print(f"{len(train)} training rows, {len(test)} test rows")
correlations = train.corr()["MEDV"].drop("MEDV")
correlations.sort_values(key=abs, ascending=False).round(2).to_frame().T

# %% [markdown]
r"""
This time we use **min-max scaling**, which maps each column's smallest training value to 0 and its
largest to 1. Like the $z$-score, it puts the columns on one footing.
"""

# %%
features = ["INDUS", "RM", "PTRATIO", "LSTAT"]
low, high = train[features].min(), train[features].max()
X_train = lab.with_ones((train[features] - low) / (high - low))
X_test = lab.with_ones((test[features] - low) / (high - low))
y_train, y_test = train["MEDV"].to_numpy(), test["MEDV"].to_numpy()

# %% [markdown]
r"""
## The mark to aim at

scikit-learn's `LinearRegression` does not descend. It solves for the least-squares weights directly,
as we did in lesson 04. It adds its own intercept, so we hand it the columns without the ones.

We report the plain mean squared error, as is usual for a score. It is twice the cost $J$.
"""

# %%
from sklearn.linear_model import LinearRegression

model = LinearRegression().fit(X_train[:, 1:], y_train)
exact = np.array([model.intercept_, *model.coef_])
test_mse = np.mean((model.predict(X_test[:, 1:]) - y_test) ** 2)
print(f"test MSE {test_mse:.4f}, so a typical miss is {np.sqrt(test_mse):.1f} thousand dollars")

# %% [markdown]
r"""
## One row at a time

Look again at the gradient from lesson 04, with $x_i$ for row $i$ of $X$:

$$\nabla J(\theta) = \frac{1}{m} \sum_{i=1}^{m} (x_i \cdot \theta - y_i)\, x_i.$$

It is an *average*. Each row casts a vote, its error times its features, and descent holds a full
election before every step. **Stochastic gradient descent**, or SGD, asks one voter:

$$\theta \leftarrow \theta - \eta\, (x_i \cdot \theta - y_i)\, x_i.$$

One vote may point almost anywhere. But for a row picked at random, the *expected* vote is exactly
the gradient, so over many small steps the errors largely cancel. And each step costs $1/m$ as much.

One pass through all of the rows is an **epoch**. We reshuffle before each. In a fixed order, the
same rows would always have the last word.

### Exercise: one epoch

Make one update for each row, visiting the rows in the order given by `order`, an array of row
numbers. Return the new weights, and leave the caller's `theta` unchanged.
"""


# %% tags=["exercise"]
def sgd_epoch(theta, X, y, rate, order):
    # BEGIN SOLUTION
    for i in order:
        # One row is its own average, so there is nothing to divide by.
        residual = X[i] @ theta - y[i]
        theta = theta - rate * residual * X[i]
    return theta
    # END SOLUTION


lab.check(sgd_epoch)

# %% [markdown] tags=["hints"]
r"""
Loop with `for i in order`, and use the same `i` for `X` and for `y`.

The residual of one row is a single number. Compute it from the latest weights, then move all of the
weights at once.
"""

# %% [markdown]
r"""
Here is the whole method: 101 epochs at rate 0.01, from small random weights. We keep a copy of the
weights after each epoch.

**Predict.** Will the error fall at every epoch, as the cost did at every step in lesson 04?
"""

# %%
rng = np.random.default_rng(0)
theta = rng.normal(size=5)
history = [theta]
for _ in range(101):
    for i in rng.permutation(len(y_train)):
        theta = theta - 0.01 * (X_train[i] @ theta - y_train[i]) * X_train[i]
    history.append(theta)

# %%
train_curve, test_curve = lab.mse(history, X_train, y_train), lab.mse(history, X_test, y_test)
print(f"The training error rose in {np.sum(np.diff(train_curve) > 0)} of 101 epochs.")

# %%
panels = lab.axes(2)
for ax, epochs in zip(panels, [np.arange(1, 102), np.arange(20, 102)], strict=True):
    ax.plot(epochs, train_curve[epochs], "--", label="train")
    ax.plot(epochs, test_curve[epochs], label="test")
    ax.set(xlabel="epoch", ylabel="MSE (million $²)")
panels[0].legend()
lab.show(
    panels,
    "SGD falls fast, then jitters for ever",
    "Training and test error by epoch. Both drop within 20 epochs. A close-up of the rest, on the right, shows them jumping up and down.",
)

# %% [markdown]
r"""
Far from the minimum, nearly all of the rows agree on the way, so one vote is almost as good as an
election. At the minimum the votes cancel *on average*, but no single vote is zero. Each row goes on
tugging the weights towards itself, and SGD ends by rattling around in a small cloud.

The test curve lies above the training curve. A small gap is normal, because the weights were fitted
to the training rows. But five weights cannot memorise 354 rows, and most of this gap is luck. As lesson
06 will show, our split happened to deal some hard rows to the test.

Once your own `sgd_epoch` passes its check, the next cell trains the model with it, on the same
shuffles.
"""

# %%
if lab.check(sgd_epoch):
    rng = np.random.default_rng(0)
    own = rng.normal(size=5)
    for _ in range(101):
        own = np.ravel(sgd_epoch(own, X_train, y_train, 0.01, rng.permutation(len(y_train))))
    print(f"Your SGD ends with test MSE {lab.mse(own, X_test, y_test):.4f}.")

# %% [markdown]
r"""
## Side by side

### Exercise: who wins on the training rows?

Which method ends with the lower *training* error?

- **A**: SGD, because it makes many more updates
- **B**: least squares, whatever the seed
- **C**: it depends on the seed
- **D**: they are exactly equal
"""


# %% tags=["exercise"]
def training_error_winner():
    # BEGIN SOLUTION
    # Least squares is, by definition, the lowest training error that any weights can have.
    return "B"
    # END SOLUTION


lab.check(training_error_winner)

# %% [markdown] tags=["hints"]
r"""
Both methods choose weights for the same model, and both try to lower the same cost.

What is "least" about least squares? And does SGD ever come to rest?
"""

# %%
weights = np.array([exact, theta])
table = pd.DataFrame(weights, index=["least squares", "SGD"], columns=["intercept", *features])
table["train MSE"] = lab.mse(weights, X_train, y_train)
table["test MSE"] = lab.mse(weights, X_test, y_test)
table.round(4)

# %%
panels = lab.axes(2, rows=2, height=6, sharey=True)
for column, fitted in enumerate(weights):
    lab.plots.row_by_row(panels[column], y_test, X_test @ fitted, unit="value ($1000)")
    lab.plots.real_against_predicted(
        panels[column + 2], y_test, X_test @ fitted, unit="value ($1000)"
    )
panels[0].set(title="least squares")
panels[1].set(title="SGD")
lab.show(
    panels,
    "The two methods make nearly the same predictions, and the same mistakes",
    "Real and predicted values of the test tracts, for least squares on the left and SGD on the right. Both fall well short on the dearest tracts.",
)

# %% [markdown]
r"""
Some 36,000 badly informed steps have come within a whisker of the exact answer. The two columns of
the figure can hardly be told apart, and their big misses are the same tracts. Those misses belong
to the *model*, four features and a plane, and no better way of descending will mend them.

But look at the last column of the table. On the test rows, SGD is *ahead*. Is it the better method
after all? Try some other seeds before you answer.

## Explore

The library's `lab.sgd` is the loop above, made fast enough for a slider. Predict each of these,
then try it.

1. Step through ten seeds. How often does SGD beat least squares on the test rows? On the training rows?
2. Lower the rate to 0.001. What happens to the jitter, and what does that cost?
3. Raise the rate to 0.1, and then to 1.
"""

# %%
lab.explore_sgd()

# %% [markdown]
r"""
The rate now has two jobs, and they conflict. It sets how quickly SGD reaches the cloud, and it sets
how big the cloud is. Lesson 08 finds a way to have both. As for the win on the test rows, it comes
and goes with the seed.

## Two shortcuts to distrust

You will meet both of these in other people's code.

**Scaling before splitting.** If the minimum and maximum come from all 506 rows, the test rows have
had a say in the model. That is called a **leak**. Here is what it changes:
"""

# %%
leaky = (boston[features] - boston[features].min()) / np.ptp(boston[features].to_numpy(), axis=0)
refit = LinearRegression().fit(leaky.loc[train.index], y_train)
misses = refit.predict(leaky.loc[test.index]) - y_test
print("weights:", refit.coef_.round(4), f"intercept: {refit.intercept_:.4f}")
print(f"test MSE: {np.mean(misses**2):.4f}")

# %% [markdown]
r"""
Two weights move a little, and the score does not move at all, because least squares undoes any
rescaling of a column. So for least squares this leak is harmless. Others are not: pick the best four of a thousand
random columns with the test rows in view, and pure noise will seem to predict. Splitting first costs
nothing, and spares you from deciding which leaks are safe.

**Adding up the loss during the epoch.** SGD computes each row's error anyway, so it is tempting to
report their mean as "the training loss". Compare that with the true error after the first epoch:
"""

# %%
rng = np.random.default_rng(0)
moving, squares = rng.normal(size=5), []
for i in rng.permutation(len(y_train)):
    residual = X_train[i] @ moving - y_train[i]
    squares.append(residual**2)
    moving = moving - 0.01 * residual * X_train[i]
print(f"added up along the way: {np.mean(squares):.0f}")
print(
    f"measured at the end:    {lab.mse(moving, X_train, y_train):.0f}   (test: {test_curve[1]:.0f})"
)

# %% [markdown]
r"""
The running figure is an average over 354 different models, most of them worse than the last, so it
lags. Plot it beside a test error taken at the end of the epoch, and the model seems to do better on
rows that it has never seen. Our curves measured both errors with the same weights.

### Challenge: calm the jitter

If SGD rattles *around* the minimum, the average of its positions should be nearer the middle than
any one of them. Run one epoch as in `sgd_epoch`, but return the mean of the weight vectors after
each update. Do not count the starting weights.
"""


# %% tags=["exercise"]
def averaged_epoch(theta, X, y, rate, order):
    # BEGIN SOLUTION
    visited = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        visited.append(theta)
    return np.mean(visited, axis=0)
    # END SOLUTION


lab.check(averaged_epoch)

# %% [markdown] tags=["hints"]
r"""
The updates are the same as before. Only what you return is different.

Collect the weights after each update, and average down the list with `axis=0`.
"""

# %% [markdown]
r"""
## Your discussion

On this table, least squares is both quicker and exact. Describe a situation in which you would
choose SGD all the same. And if a classmate showed you our table as proof that SGD predicts better,
what would you ask to see?
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Know where your data came from. Split first, then take every choice and statistic from the training rows.
- The gradient is an average over rows, so one random row gives a cheap estimate that is right on average.
- At a fixed rate, SGD ends in a cloud around the least-squares weights. It never beats them on the
  training rows.
- Both methods fit the same model, so they share its mistakes.

**Next:** [06 · Choosing a rate](06_choosing_a_rate.ipynb), where we make SGD win every time, and learn why that means nothing.
"""
