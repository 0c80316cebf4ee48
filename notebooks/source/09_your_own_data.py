# %% [markdown] tags=["goals"]
r"""
# 09 · Your own data

**What does the whole method say about your own file?** Until now the data has been tidy, and the
settings were chosen for you. Real files have words in them, and gaps, and nobody to tell you the
rate. This lesson is a template. It runs as it stands on a table of penguins; then you give it a
table of your own, and run it again.

It takes about 45 minutes. By its end you can

- take a file through every step: look, split, scale, fit, validate, inspect and predict;
- use categories as features, and judge a fit against guessing the mean;
- explore descent on any function that you can write in Python.
"""

# %% tags=["setup"]
import numpy as np
import pandas as pd

import labhelpers as lab

# %% [markdown]
r"""
## Choose a file and a target

The bundled file describes 344 penguins, measured near Palmer Station in Antarctica by Kristen Gorman
and the station's Long Term Ecological Research programme. We will predict a penguin's mass, in grams.

To use your own CSV, text or Excel file, run the next cell, then type its path and press Enter, or click
**Upload** (for files up to 10 MB). Pick the target from the list. Then click the cell after it and choose
*Run → Run Selected Cell and All Below*. Running the chooser's own cell again goes back to the penguins, so
to keep your choice, write it there: `lab.choose_data("my file.csv", target="price")`.
"""

# %%
choice = lab.choose_data(lab.data_path("penguins.csv"), target="body_mass_g")
choice

# %%
table, target = choice.table, choice.target
table.head()

# %% [markdown]
r"""
The chooser calls `lab.read_table`, which copes with semicolons, decimal commas, title lines, Chinese
encodings and the like. If a file can be read in two ways, it stops and names the keyword that settles the
matter, such as `decimal=","`. You can give that keyword to `lab.choose_data` too.

## Look

Check that the columns of numbers were read as numbers, and see where the gaps are.
"""

# %%
is_number = table.dtypes.map(pd.api.types.is_numeric_dtype)
pd.DataFrame(
    {
        "holds numbers": is_number,
        "missing values": table.isna().sum(),
        "different values": table.nunique(),
    }
)

# %% [markdown]
r"""
## Split

Put a fifth of the rows away *before* looking for patterns, since your own eyes can leak the test set too.

A random split assumes that new rows will be like the old ones. If your rows are in time order and you want to
predict the future, test on the latest rows instead. If several rows describe one person, keep them on one side.
"""

# %%
test = table.sample(frac=0.2, random_state=0)
train = table.drop(test.index)
print(f"{len(train)} training rows, {len(test)} test rows")

# %% [markdown]
r"""
**Predict.** Which column will say the most about the target? Will any of them slope the "wrong" way?
"""

# %%
panels = lab.axes(4, rows=2, height=4.8, sharey=True)
lab.plots.features_against(panels, train, target)
lab.show(
    panels,
    "Look for lines, curves, clusters and strays",
    "The target against up to eight of the other columns, for up to 3000 training rows. A column of words gets one strip for each category.",
)

# %% [markdown]
r"""
Among the penguins, mass rises with flipper length. It seems to *fall* with the depth of the bill, but that panel
holds two separate clouds, and within each of them it rises. Remember this when you read the weights.

## Words as numbers

A model cannot multiply a weight by "Gentoo". Numbering the species 1, 2, 3 would be worse than useless, since it
claims that the second lies halfway between the others. So each category gets a column of its own, holding 1 for
its rows and 0 elsewhere. This is **one-hot encoding**.

One category, the **baseline**, gets no column. If all had one, those columns would add up to the column of ones,
and the bowl would have a perfectly flat direction, with $\lambda_{\min} = 0$. The weight of each other category is
then its difference from the baseline.

### Exercise: encode a column

`labels` is a list of words, and `levels` lists the possible ones, with the baseline first. Return a matrix of 0s
and 1s, with a row for each label and a column for each level but the first.
"""


# %% tags=["exercise"]
def one_hot(labels, levels):
    # BEGIN SOLUTION
    return np.array([[float(label == level) for level in levels[1:]] for label in labels])
    # END SOLUTION


lab.check(one_hot)

# %% [markdown] tags=["hints"]
r"""
The entry for a label and a level answers one question: are they equal?

Take the columns from `levels[1:]`, not from the labels that happen to occur. A baseline row is all zeros.
"""

# %% [markdown]
r"""
## Scale and fit

`lab.fit` is this course in one call. It encodes the categories, drops incomplete rows, and z-scores the columns
(lesson 04). It finds the Hessian's eigenvalues and sets the rate and the momentum from them (lesson 07). It descends
until the weights have converged, not for a fixed number of steps. Then it turns them back into the file's units.

Read its notes: they list all that it did to your table. To choose the columns yourself, give it a list as `features`.
"""

# %%
features = None
model = lab.fit(train, target, features)
model

# %% [markdown]
r"""
For the penguins, the weight of bill depth is *positive*. Gentoo penguins are heavy and have shallow bills, which
made the overall slope negative. With the species held fixed, a deeper bill means a bigger bird. As with the bedrooms
of lesson 04, a weight depends on what else is in the model, and it does not tell you what *causes* what.

Do not be alarmed by the intercept. It is the prediction for a bird with no bill and no flippers in the year 0, and means
nothing on its own.

### Exercise: weights have units

A weight is 139 dollars per square foot. One square metre is 10.76 square feet. What would the weight be if the file
gave areas in square metres?
"""


# %% tags=["exercise"]
def weight_per_square_metre():
    # BEGIN SOLUTION
    # The areas become 10.76 times smaller, and the predictions must stay the same.
    return 139 * 10.76
    # END SOLUTION


lab.check(weight_per_square_metre)

# %% [markdown] tags=["hints"]
r"""
The houses and their prices have not changed.

Is one more square metre worth more than one more square foot, or less?
"""

# %% [markdown]
r"""
So a big weight need not mean an important feature. It may only mean a big unit.

## Validate

An MSE is hard to judge without knowing the units, so compare it with that of the laziest model, which always guesses
the mean $\bar y$:

$$R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}.$$

$R^2$ is 1 for perfect predictions, and 0 for doing no better than the mean. On new rows it can be negative.

### Exercise: better than guessing?

Return $R^2$ for the real values `y` and the `predicted` ones.
"""


# %% tags=["exercise"]
def r_squared(y, predicted):
    # BEGIN SOLUTION
    return 1 - np.sum((y - predicted) ** 2) / np.sum((y - np.mean(y)) ** 2)
    # END SOLUTION


lab.check(r_squared)

# %% [markdown] tags=["hints"]
r"""
Compute two sums of squares: the model's errors, and the errors of always guessing the mean.

The mean is that of the real values. Use sums for both, or means for both.
"""

# %% [markdown]
r"""
Here is five-fold cross-validation, as in lesson 06. Each fold gets a fit of its own, scaling included. `usable` keeps
the rows that a model can score: those with no gaps, and no category that it has never met. If you want to try other
`features`, this is the number to choose by.

**Predict.** Will the validation $R^2$ be above or below the training $R^2$?
"""

# %%
from sklearn.metrics import r2_score

fold_of_row = np.random.default_rng(0).permutation(len(train)) % 5
real, guessed = [], []
for fold in range(min(5, len(train))):
    trial = lab.fit(train[fold_of_row != fold], target, features)
    held = trial.usable(train[fold_of_row == fold])
    real.append(held[target].to_numpy(float))
    guessed.append(trial.predict(held))
real, guessed = np.concatenate(real), np.concatenate(guessed)
validated = r2_score(real, guessed)
print(f"R² in training {model.r2:.3f}, in validation {validated:.3f} ({len(real)} rows)")

# %% [markdown]
r"""
A small drop is normal. A large one means **overfitting**: there are too many weights for the rows, and the model has
learnt their accidents. Use fewer features, or find more rows. And be suspicious of an $R^2$ very near 1. Often one of
the columns is the answer in disguise, such as a price per square metre when you are predicting the price.

## Inspect the residuals
"""

# %%
left, right = lab.axes(2)
lab.plots.real_against_predicted(left, real, guessed, unit=target)
lab.plots.residuals(right, real, guessed, unit=target)
lab.show(
    left,
    "A good fit hugs the diagonal, and leaves a level band of residuals",
    "Validation rows. Left: real against predicted values. Right: residuals against predicted values.",
)

# %% [markdown]
r"""
| If the residuals show | It suggests | Try |
|---|---|---|
| a level band | that a plane suits the data | nothing more |
| an arch or a bowl | a curved relation | adding the square or the log of a column |
| a funnel | errors that grow with the target | predicting the log of the target |
| a few far strays | typing errors, or unusual cases | reading those rows before you decide |
| a sharp slanting edge | a capped target, as in Boston | reporting the cap |

The penguins' residuals are a level band. They come in clumps only because species and sex divide the birds into groups.

## Test once, then predict

When you have finished making choices, use the test rows.
"""

# %%
scored = model.usable(test)
misses = model.predict(scored) - scored[target].to_numpy(float)
tested = r2_score(scored[target], model.predict(scored))
print(f"Test R² {tested:.3f}, on {len(scored)} of {len(test)} rows.")
print(f"A typical miss is {np.sqrt(np.mean(misses**2)):.4g}.")

# %% [markdown]
r"""
New rows go in as they would stand in the file, words and all. Here we borrow three from the test set. For your own,
use `lab.read_table("new rows.csv")`, or a dictionary from column names to values.

Quote each prediction with about two typical misses on either side, and distrust it if the row is unlike any in training.
"""

# %%
new_rows = scored[list(model.features)].head(3)
new_rows.assign(prediction=model.predict(new_rows).round(2))

# %% [markdown]
r"""
## Your own function

Descent never knew that it was doing regression. All it asks for is a slope, and lesson 03 can measure the slope of
anything. So write any function of one or two variables, and explore it. `span` is the range to draw.

**Predict.** This function is a bowl with ripples in it. From $x = 4.5$, can any fixed rate reach the deepest dip, and
stay there?
"""


# %%
def ripples(x):
    return x**2 / 4 + np.sin(3 * x)


lab.explore_function(ripples, start=4.5, span=(-5, 5), rate=0.05)

# %% [markdown]
r"""
Small rates stop in the first dip. The deepest dip is also the sharpest, with a curvature of 9.5, so it holds no run at
a rate above 0.21. A rate that is large enough to get out of the first dip is too large to rest in the best one. You
need another start, or a decaying rate.

Now two variables. This is Himmelblau's function, which has four minima of equal depth.

1. Move the start until you have found all four.
2. Find two starts, close together, that end in different minima. What lies between them?
3. Raise the rate. Do the four lose their hold at the same moment?
"""


# %%
def four_valleys(x, y):
    return (x**2 + y - 11) ** 2 + (x + y**2 - 7) ** 2


lab.explore_function(four_valleys, start=(0, 0), span=(-5, 5), rate=0.01)

# %% [markdown]
r"""
Ridges divide the starts, as the hilltop did on the quartic, and the sharpest minimum lets go first. Now put in a
function of your own. Try `abs(x)`, which has a corner, or `x**2 - y**2`, which has a saddle and no bottom.

### Challenge: the most careful validation

With very few rows, take cross-validation to its limit, and let each row be a fold of its own. Return an array of
predictions: for each row of `X`, that of least squares fitted on all of the *other* rows. `X` has its column of ones,
and you may use `lab.least_squares`.
"""


# %% tags=["exercise"]
def leave_one_out(X, y):
    # BEGIN SOLUTION
    predictions = []
    for row in range(len(y)):
        others = np.arange(len(y)) != row
        predictions.append(X[row] @ lab.least_squares(X[others], y[others]))
    return np.array(predictions)
    # END SOLUTION


lab.check(leave_one_out)

# %% [markdown] tags=["hints"]
r"""
`np.delete(X, row, axis=0)` is `X` without one row. Take the same row out of `y`.

Fit on what remains, then predict only the row that you took out.
"""

# %% [markdown]
r"""
Once it passes, the next cell uses it to settle a debt from lesson 04: how much did scoring on the training houses
flatter that model?
"""

# %%
if lab.check(leave_one_out):
    houses = lab.load_houses()
    X, y = lab.with_ones(houses[["area", "bedrooms"]]), houses["price"].to_numpy()
    seen = lab.mse(lab.least_squares(X, y), X, y)
    unseen = np.mean((np.ravel(leave_one_out(X, y)) - y) ** 2)
    print(f"Typical miss on training houses: {np.sqrt(seen):.0f}")
    print(f"Typical miss on unseen houses:   {np.sqrt(unseen):.0f}")

# %% [markdown]
r"""
## Your discussion

Write three sentences about your own fit, for someone who has not taken this course: what it predicts, how far off it
typically is, and one case in which they should not trust it.
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- The method is always the same: look, split, scale, fit, validate, inspect the residuals, test once, predict.
- Categories become columns of 0s and 1s, measured against a baseline.
- A weight has units, and depends on the other features. $R^2$ compares a model with guessing the mean.
- Descent works on any function with a slope, and fails in the ways that you now know by sight.

That is the end of the course. Change the cost and you have logistic regression. Change the model, let the chain rule
find the gradient, and you have a neural network. The loop stays the one that you wrote in lesson 01.

**Back to:** [00 · Start here](00_start_here.ipynb)
"""
